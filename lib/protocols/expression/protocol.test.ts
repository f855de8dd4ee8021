import { expect, test } from "vitest";
import { promptOf, readAs } from "@/testing/expression";
import type { Values } from "../field";
import { DEFAULT_SETTINGS } from "../protocol";
import type { Annotation } from "../verdict";
import { factsOf } from "./prompts";
import { expression } from "./protocol";

const RANGE = [{ start: 1, end: 2 }];

function faults(values: Values, evidence?: Annotation["evidence"]) {
  const findings = expression.check(values, { settings: DEFAULT_SETTINGS, duration: 5, evidence });
  return findings.map(({ field, code }) => `${field} ${code}`);
}

test("a rater is told the emotion's name and definition, and nothing else", () => {
  const metadata = { generator: "sora", ...factsOf(promptOf("cellar", "strong")) };
  expect(expression.brief(metadata, DEFAULT_SETTINGS)).toEqual([
    { label: "Target emotion", text: "Fear" },
    { label: "Definition", text: expect.stringMatching(/^Alarm at a danger/) },
  ]);
});

test("no match forces none and not_match, and a match forbids them", () => {
  const both = (code: string) => [`primary_emotion_carrier ${code}`, `perceived_intensity ${code}`];
  expect(faults({ ...readAs("weak"), emotion_match: "0" })).toEqual(both("match_implied"));
  expect(faults({ ...readAs("not_match"), emotion_match: "1" })).toEqual(both("match_denied"));
});

test("what happens at a moment needs a time range, and what is absent or pervasive does not", () => {
  expect(faults(readAs("not_match"), {})).toEqual([]);
  expect(faults(readAs("weak", "C1 V1 V2 V3 X1 T1"), {})).toEqual(
    ["emotion_match", "perceived_intensity", "C1"].map((field) => `${field} evidence_missing`),
  );
});

test("without a match the intensity has no evidence, and all evidence lies inside the video", () => {
  expect(faults(readAs("not_match"), { emotion_match: RANGE, perceived_intensity: RANGE })).toEqual([
    "perceived_intensity evidence_forbidden",
  ]);
  const evidence = { V1: [{ start: 4, end: 6 }], V2: [{ start: -1, end: 1 }], V3: [{ start: 0, end: 5.04 }] };
  expect(faults(readAs("not_match"), evidence)).toEqual(["V1 evidence_outside", "V2 evidence_outside"]);
});

test("whichever answer of the first stage changes, what follows leaves no contradiction", () => {
  const fields = expression.form(DEFAULT_SETTINGS)[0]!.groups[0]!.fields;
  const changes = fields.flatMap((field) =>
    field.kind === "choice" ? field.options.map(({ id }) => [field.key, id] as const) : [],
  );
  expect(changes).toHaveLength(11);
  for (const before of [{}, readAs("not_match"), readAs("strong")]) {
    for (const [key, id] of changes) {
      const changed = { ...before, [key]: id };
      const followed = Object.entries({ ...changed, ...expression.follow(key, changed) });
      const after: Values = Object.fromEntries(
        followed.flatMap(([name, value]) => (value ? [[name, value]] : [])),
      );
      expect(after[key]).toBe(id);
      expect(faults(after).filter((fault) => !fault.endsWith(" missing"))).toEqual([]);
    }
  }
  expect(expression.follow("emotion_match", { emotion_match: "0" })).toEqual({
    primary_emotion_carrier: "none",
    perceived_intensity: "not_match",
  });
});

test("a match narrows the intensities on offer", () => {
  const offered = (match: string) =>
    expression.narrow("perceived_intensity", { emotion_match: match })!.options.map(({ id }) => id);
  expect([offered("1"), offered("0")]).toEqual([["weak", "strong"], ["not_match"]]);
});

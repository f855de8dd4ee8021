import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { anyChain, FULL_CHAIN, NO_CONTEXT, NOOR, SEEDED } from "@/testing/chains";
import { blueprintExchange } from "./exchange";
import { SECTIONS } from "./file-layout";
import { blueprint } from "./protocol";

const { readRecord, writeRecord } = blueprintExchange;

function read(rest: object) {
  return readRecord({ chain_id: "c1", clip: "recital", ...rest });
}

function state(affective_state: object) {
  return { "2_affect": { affective_state } };
}

test("a chain is written in the documented layout, without its empty fields", () => {
  const values = {
    subject: "p1",
    anchor: { start: 1, end: 2.5, kind: "utterance", speaker: "p1", text: "Fine." },
    characters: ["p1", "Ada"],
    belief: "b",
    external_reality: "e",
    coarse_category: ["Fear"],
    vocal_cues: "v",
    tactic_type: "None",
    physical_effect: { person: "p1", text: "Leaves." },
  };
  const record = { id: "c1", clip: "recital", values, metadata: { batch: 3, "anchor.frame": 25 } };
  expect(writeRecord(record, { ...NO_CONTEXT, roster: [{ id: "p1", label: NOOR }] })).toEqual({
    chain_id: "c1",
    clip: "recital",
    batch: 3,
    anchor: { start: 1, end: 2.5, kind: "utterance", speaker: NOOR, text: "Fine.", frame: 25 },
    "1_condition": {
      subject: NOOR,
      physical_condition: { characters: [NOOR, "Ada"] },
      mental_condition: { belief: "b" },
      causal_analysis: { external_reality: "e" },
    },
    "2_affect": {
      affective_state: { coarse_category: ["Fear"] },
      affective_manifestation: { vocal_cues: "v" },
      regulation_pathway: { tactic_type: "None" },
    },
    "3_effect": { physical_effect: { recipient: NOOR, text: "Leaves." } },
  });
});

test("any chain comes back as it was written", () => {
  const metadata = { note: null, "anchor.frame": 25, "2_affect.affective_state.scores": { a: [1] } };
  fc.assert(
    fc.property(anyChain, (values) => {
      const record = { id: "c1", clip: "recital", values, metadata };
      expect(readRecord(JSON.parse(JSON.stringify(writeRecord(record, NO_CONTEXT))))).toEqual({
        record,
        problems: [],
      });
    }),
    { ...SEEDED, examples: [[FULL_CHAIN]] },
  );
});

test.each<[string, object, object]>([
  [
    "labels in any case or spacing",
    state({ polarity: " nega tive", intensity: "ＨＩＧＨ" }),
    { polarity: "Negative", intensity: "High" },
  ],
  [
    "categories as a string",
    state({ coarse_category: "anger, FEAR; anger" }),
    { coarse_category: ["Anger", "Fear"] },
  ],
  ["a label with a full stop", state({ intensity: "Low." }), { intensity: "Low" }],
  ["the label None", state({ intensity: "none" }), { intensity: "None" }],
  [
    "unknown labels, as written",
    state({ coarse_category: ["Joy"], intensity: 3 }),
    { coarse_category: ["Joy"], intensity: "3" },
  ],
  [
    "empty markers",
    state({
      object: " n/a ",
      polarity: null,
      intensity: "<TBI>",
      fine_description: "",
      coarse_category: ["N/A"],
    }),
    {},
  ],
  [
    "empty sections",
    { anchor: { start: null, end: "" }, "1_condition": "N/A", "3_effect": { mental_effect: {} } },
    {},
  ],
  [
    "clock times",
    { anchor: { start: "1:02.5", end: "64", kind: "Facial" } },
    { anchor: { start: 62.5, end: 64, kind: "facial" } },
  ],
  [
    "keys in other case",
    { "2_Affect": { "Affective State": { fineDescription: "Wary." } } },
    { fine_description: "Wary." },
  ],
  [
    "people as a string",
    { "1_condition": { physical_condition: { characters: "[A, B-Cook], [C-Guest]" } } },
    { characters: ["[A, B-Cook]", "[C-Guest]"] },
  ],
  [
    "an effect as bare text",
    { "3_effect": { mental_effect: "Doubts." } },
    { mental_effect: { text: "Doubts." } },
  ],
  [
    "text that Postgres would refuse",
    state({ fine_description: "a\0b\ud800" }),
    { fine_description: "ab\ufffd" },
  ],
])("%s: read without a problem", (_, line, values) => {
  expect(read(line)).toEqual({ record: { id: "c1", clip: "recital", values, metadata: {} }, problems: [] });
});

test.each<[string, object, RegExp]>([
  ["polarity", state({ polarity: ["Negative"] }), /found a list/],
  ["fine_description", state({ fine_description: 4 }), /the number 4/],
  ["fine_description", state({ fine_description: "x".repeat(20_001) }), /longer than 20,000/],
  ["coarse_category", state({ coarse_category: [{ label: "Fear" }] }), /an object/],
  ["anchor", { anchor: { start: "soon", end: 3 } }, /^start: .*"soon"/],
  ["anchor", { anchor: { start: 3 } }, /^end: .*missing/],
  ["anchor", { anchor: [1, 2] }, /a list/],
  ["mental_effect", { "3_effect": { mental_effect: true } }, /found true/],
  ["2_affect", { "2_affect": "sad" }, /Expected an object/],
  ["deep", { deep: JSON.parse(`${"[".repeat(40)}${"]".repeat(40)}`) }, /nested/],
])("a wrong %s is an error that names it, and the rest of the chain is kept", (field, line, message) => {
  const { record, problems } = read({ "1_condition": { subject: NOOR }, ...line });
  expect(problems).toEqual([{ severity: "error", field, message: expect.stringMatching(message) }]);
  expect(record?.values).toEqual({ subject: NOOR });
});

test("a key that is given twice is an error, and the first counts", () => {
  const { record, problems } = read(state({ polarity: "Mixed", Polarity: "Positive" }));
  expect(record?.values).toEqual({ polarity: "Mixed" });
  expect(problems).toMatchObject([{ severity: "error", message: expect.stringContaining("twice") }]);
});

describe("metadata", () => {
  test("holds unknown keys by their path, whatever they are called", () => {
    const line = JSON.parse(
      '{"__proto__": {"a": 1}, "3_effect": {"mental_effect": {"p\\u0000": "x\\u0000"}}}',
    );
    expect(Object.entries(read(line).record!.metadata)).toEqual([
      ["3_effect.mental_effect.p", "x"],
      ["__proto__", { a: 1 }],
    ]);
  });

  test("takes a field that is in the wrong place, with a warning that names the right one", () => {
    const { record, problems } = read({ subject: NOOR });
    expect(record?.metadata).toEqual({ subject: NOOR });
    expect(problems).toMatchObject([
      { severity: "warning", message: expect.stringContaining("1_condition.subject") },
    ]);
  });

  test("never overwrites a field on the way out", () => {
    const { record } = read({ anchor: { start: 1, end: 2 }, "anchor.start": 9 });
    expect(writeRecord(record!, NO_CONTEXT)).toMatchObject({
      anchor: { start: 1, end: 2 },
      "anchor.start": 9,
    });
  });
});

test("ids may be numbers, unless they are too long to be exact", () => {
  expect(readRecord({ Chain_ID: 0, CLIP: 17 }).record).toMatchObject({ id: "0", clip: "17" });
  expect(readRecord({ chain_id: 2 ** 60, clip: "a" })).toMatchObject({ problems: [{ field: "chain_id" }] });
});

test.each([[null], [[]], ["text"], [{ clip: "a" }], [{ chain_id: "c1", clip: "" }]])(
  "%j is no record",
  (line) => {
    expect(readRecord(line)).toEqual({ problems: [expect.objectContaining({ severity: "error" })] });
  },
);

test("whatever JSON stands at any place of a line, it can be read, checked, made into pairs and written", () => {
  const places = [...SECTIONS].flatMap(([section, keys]) =>
    [...keys, "other"].map((key) => [...section.split(".").filter(Boolean), key]),
  );
  const json = fc.jsonValue({ stringUnit: "binary", maxDepth: 3 });
  fc.assert(
    fc.property(fc.constantFrom(...places), json, (place, value) => {
      const line = structuredClone(
        writeRecord({ id: "c1", clip: "a", values: FULL_CHAIN, metadata: {} }, NO_CONTEXT),
      );
      const parent = place.slice(0, -1).reduce((object, key) => (object[key] ??= {}) as typeof line, line);
      Object.assign(parent, { [place.at(-1)!]: value });
      const { record, problems } = readRecord(line);
      expect(JSON.stringify({ record, problems })).not.toMatch(/(?<!\\)\\u(0000|d[89a-f])/);
      if (!record) {
        expect(problems).not.toEqual([]);
        return;
      }
      blueprint.check(record.values, NO_CONTEXT);
      for (const pair of blueprint.pairs(record.values, NO_CONTEXT)) blueprint.findLeaks(pair, pair.wording);
      expect(readRecord(writeRecord(record, NO_CONTEXT)).record).toEqual(record);
    }),
    { ...SEEDED, numRuns: 600 },
  );
});

import { expect, test } from "vitest";
import { chainWith, FULL_CHAIN, NO_CONTEXT, NOOR } from "@/testing/chains";
import type { Values } from "@/lib/protocols/field";
import { renderQuestion } from "@/lib/protocols/pair";
import { blueprint } from "../protocol";
import { valuesIn } from "../scoring/rubric";
import { blueprintDiagnostics } from "./diagnostics";

const { formOf, answerOf, support, surface } = blueprintDiagnostics;

function linesOf(values: Values) {
  return blueprint.pairs(values, NO_CONTEXT).map((pair) => {
    return { ...pair, id: pair.key, question: renderQuestion(pair), answer_template: pair.answerTemplate };
  });
}

const LINES = linesOf(FULL_CHAIN);
const FOCUS = { person: NOOR, start: 61.7, end: 65.2 };

test.each(LINES)(
  "the form of $id asks for its fields with its labels, and filled in rightly is the reference",
  (line) => {
    const { wording, fields } = formOf(line);
    expect(wording).toBe(line.wording);
    expect(fields.map(({ key }) => key)).toEqual(line.askedFields);
    const labelled = fields.filter(({ kind }) => kind !== "text");
    expect(Object.fromEntries(labelled.map(({ key, options }) => [key, options]))).toEqual(line.labels);
    const values = Object.fromEntries(fields.map(({ key }) => [key, valuesIn(line.answer, key)]));
    expect(answerOf(line, values)).toEqual(line.answer);
  },
);

test("only asked fields that report what is seen or heard are claims, and a placeholder is none", () => {
  const everything = LINES.at(-1)!.answer;
  const channels = ["facial_expression", "body_language", "vocal_cues", "verbal_content"];
  const claimed = LINES.map((line) => [
    line.id,
    support.claimsIn(line, everything).map(({ field }) => field),
  ]);
  expect(Object.fromEntries(claimed)).toEqual({
    T1: channels,
    T2: [],
    T3: ["external_reality"],
    "T4:mental_effect": [],
    "T4:affective_effect": [],
    "T4:physical_effect": ["physical_effect"],
    T5: ["external_reality", ...channels, "physical_effect"],
  });
  expect(LINES.flatMap((line) => support.claimsIn(line, line.answer_template))).toEqual([]);
});

test("a reply that drops a text, or a statement, is not used", () => {
  const claims = [
    { field: "a", text: "A" },
    { field: "b", text: "B" },
  ];
  const split = (...numbers: number[]) =>
    support.split(FOCUS, claims).read({ statements: numbers.map((text) => ({ text, statement: "S" })) });
  expect(split(1)).toEqual({ fault: "Text 2 has no statement." });
  expect(split(1, 2, 3)).toEqual({ fault: "There is no text 3." });

  const verify = (...verdicts: [number, string][]) =>
    support
      .verify({ duration: 1, cues: [], picture: "frames" }, FOCUS, claims)
      .read({ verdicts: verdicts.map(([statement, verdict]) => ({ statement, verdict })) });
  expect(verify([1, "supported"])).toEqual({ fault: "Statement 2 needs exactly one verdict." });
  expect(verify([1, "supported"], [1, "fabricated"], [2, "supported"])).toHaveProperty("fault");
  expect(verify([1, "supported"], [2, "unsure"])).toHaveProperty("fault");
  expect(verify([2, " Fabricated"], [1, "supported"])).toMatchObject({
    value: [
      { text: "A", verdict: "supported" },
      { text: "B", verdict: "fabricated" },
    ],
  });
});

test.each([
  ["Substitution", "Anger", "Happiness", false],
  ["Fabrication", "Neutral", "Happiness", false],
  ["None", "Anger", "Anger", true],
  ["Suppression", "Anger", "Anger", undefined],
  ["Amplification", "Anger", "Anger", undefined],
])("%s makes one case or none, from T2 as from T5", (tactic_type, felt, shown, isControl) => {
  const state = felt === "Neutral" ? { polarity: "Neutral", intensity: "None" } : {};
  const regulation = { tactic_type, source_affect_state: felt, target_affect_state: shown, goal: undefined };
  const lines = linesOf(chainWith({ ...state, ...regulation, coarse_category: [felt] }));
  expect(lines).toHaveLength(7);
  const expected = (lineId: string) =>
    isControl === undefined ? [] : [{ lineId, focus: FOCUS, felt, shown, isControl }];
  expect(surface.casesIn(lines, 90)).toEqual(expected("T2"));
  expect(surface.casesIn(lines.slice(2), 90)).toEqual(expected("T5"));
});

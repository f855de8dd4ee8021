import { describe, expect, test } from "vitest";
import { appraisal } from "../appraisal/protocol";
import { expression } from "../expression/protocol";
import { fieldsOf, type Values } from "../field";
import { DEFAULT_SETTINGS } from "../protocol";
import { sameAnswerFlags, speedFlags } from "./answer-flags";
import { attentionChecks, attentionFlags } from "./attention";
import { addConduct, conductFlags, NO_CONDUCT } from "./conduct";

const FORM = appraisal.form(DEFAULT_SETTINGS);
const RATINGS = fieldsOf([FORM[1]]).map(({ key }) => key);
const ALL_THREES: Values = Object.fromEntries(
  fieldsOf(FORM).flatMap(({ key, kind }) => (kind === "set" ? [] : [[key, "3"]])),
);

describe("attention checks", () => {
  const drawn = Array.from({ length: 200 }, (_, seed) => attentionChecks(FORM, `seed ${seed}`));

  test("one is in each half of the 22 ratings, and names a step other than the middle one", () => {
    for (const checks of drawn) {
      expect(checks.map(({ after }) => RATINGS.indexOf(after) < 11)).toEqual([true, false]);
      for (const { field, expected } of checks)
        expect(field.help).toContain(`“${field.options.find(({ id }) => id === expected)!.label}”`);
    }
    expect(new Set(drawn.flat().map(({ expected }) => expected))).toEqual(new Set(["1", "2", "4", "5"]));
  });

  test("they move between forms, and stay put within one", () => {
    expect(new Set(drawn.flat().map(({ after }) => after))).toEqual(new Set(RATINGS));
    expect(attentionChecks(FORM, "seed 7")).toEqual(drawn[7]);
  });

  test("a form with no long run of scales has none", () => {
    expect(attentionChecks(expression.form(DEFAULT_SETTINGS), "seed")).toEqual([]);
  });

  test("a wrong answer is flagged, and a missing one only where it was asked for", () => {
    const checks = drawn[0].map((check) => ({ ...check, expected: "5" }));
    const answer = (value: string) => ({ [checks[0].field.key]: { kind: "added" as const, value } });
    expect(attentionFlags(checks, answer("5"), false)).toEqual([]);
    expect(attentionFlags(checks, answer("3"), true).map(({ evidence }) => evidence)).toEqual([
      "Check 1 of 2 asked for “Fully agree”, and got “In between”.",
      "Check 2 of 2 asked for “Fully agree”, and got no answer.",
    ]);
  });
});

test("the same answer on all 22 ratings is flagged, and on 21 is not", () => {
  expect(sameAnswerFlags(FORM, ALL_THREES)).toMatchObject([{ code: "same_answers" }]);
  expect(sameAnswerFlags(FORM, { ...ALL_THREES, [RATINGS[21]]: "4" })).toEqual([]);
  expect(sameAnswerFlags(FORM, {})).toEqual([]);
});

test("five texts and 24 choices take 27 seconds at least", () => {
  expect(speedFlags(FORM, ALL_THREES, 27_000)).toEqual([]);
  expect(speedFlags(FORM, ALL_THREES, 26_999)).toEqual([
    { code: "too_fast", evidence: "29 answers took 26 s, where 27 s is the least to expect." },
  ]);
});

test.each([
  [{ pasted: 49 }, []],
  [{ pasted: 50 }, ["pasted_text"]],
  [{ keyed: 99, keyedMs: 0 }, []],
  [{ keyed: 100, keyedMs: 5000 }, []],
  [{ keyed: 100, keyedMs: 4999 }, ["typing_speed"]],
  [{ filledHidden: true, automated: true }, ["hidden_field", "automated_browser"]],
])("conduct %o is flagged %j, whatever came before and after", (seen, codes) => {
  const conduct = [NO_CONDUCT, { ...NO_CONDUCT, ...seen }, NO_CONDUCT].reduce(addConduct);
  expect(conductFlags(conduct).map(({ code }) => code)).toEqual(codes);
});

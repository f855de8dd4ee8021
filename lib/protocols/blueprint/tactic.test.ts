import { expect, test } from "vitest";
import { chainWith, NO_CONTEXT } from "@/testing/chains";
import { blueprint } from "./protocol";

const CATEGORIES =
  "Anger Surprise Sadness Fear Happiness Disgust Guilt Frustration Anxiety Embarrassment Relief Neutral".split(
    " ",
  );
const TACTICS = ["None", "Suppression", "Amplification", "Substitution", "Fabrication"];
const ALLOWED: Record<string, string[]> = {
  "=": ["None", "Suppression", "Amplification"],
  S: ["Substitution"],
  F: ["Fabrication"],
  N: ["None"],
  ".": [],
};
// A row is the category felt and a column the category shown, both in the order above.
const TABLE = [
  "=SSSSSSSSSS.",
  "S=SSSSSSSSS.",
  "SS=SSSSSSSS.",
  "SSS=SSSSSSS.",
  "SSSS=SSSSSS.",
  "SSSSS=SSSSS.",
  "SSSSSS=SSSS.",
  "SSSSSSS=SSS.",
  "SSSSSSSS=SS.",
  "SSSSSSSSS=S.",
  "SSSSSSSSSS=.",
  "FFFFFFFFFFFN",
];

function regulated(felt?: string, shown?: string, tactic?: string) {
  const coarse_category = [felt ?? "Anger"];
  return chainWith({
    coarse_category,
    source_affect_state: felt,
    target_affect_state: shown,
    tactic_type: tactic,
  });
}

function errorsOf(values: ReturnType<typeof regulated>) {
  return blueprint.check(values, NO_CONTEXT).filter(({ severity }) => severity === "error");
}

test("of all 12 × 12 × 5 combinations, exactly those in the table pass, and each other is offered a way out", () => {
  let passed = 0;
  for (const [row, felt] of CATEGORIES.entries()) {
    for (const [column, shown] of CATEGORIES.entries()) {
      for (const tactic of TACTICS) {
        const allowed = ALLOWED[TABLE[row][column]];
        const values = regulated(felt, shown, tactic);
        const errors = errorsOf(values);
        const expected = allowed.includes(tactic) ? [] : ["tactic"];
        expect(
          errors.map(({ code }) => code),
          `${felt} → ${shown}, ${tactic}`,
        ).toEqual(expected);
        if (errors.length === 0) {
          passed++;
          continue;
        }
        expect(errors[0].fixes.map(({ changes }) => changes)).toEqual(
          allowed.length > 0
            ? allowed.map((other) => ({ tactic_type: other }))
            : [{ tactic_type: "Suppression", target_affect_state: felt }],
        );
        expect(blueprint.pairs(values, NO_CONTEXT)).toEqual([]);
      }
    }
  }
  expect(passed).toBe(11 * 3 + 11 * 10 + 11 + 1);
});

test.each(TACTICS)("tactic %s needs both its source and its target", (tactic) => {
  for (const [felt, shown] of [["Anger"], [undefined, "Anger"], []]) {
    expect(errorsOf(regulated(felt, shown, tactic))).toMatchObject([
      { code: "tactic", field: "tactic_type" },
    ]);
  }
});

test("tactic None on its own is offered the main category as both felt and shown", () => {
  expect(errorsOf(regulated(undefined, undefined, "None"))[0].fixes).toMatchObject([
    { changes: { source_affect_state: "Anger", target_affect_state: "Anger" } },
  ]);
});

test("a source and a target without a tactic only warn, and yield no T2", () => {
  const values = regulated("Anger", "Happiness");
  expect(blueprint.check(values, NO_CONTEXT)).toMatchObject([
    { severity: "warning", code: "no_tactic", fixes: [{ changes: { tactic_type: "Substitution" } }] },
  ]);
  expect(blueprint.pairs(values, NO_CONTEXT).map(({ task }) => task)).not.toContain("T2");
});

test("an emotion shown as Neutral is an error even without a tactic, since none could complete it", () => {
  expect(errorsOf(regulated("Anger", "Neutral"))).toMatchObject([{ code: "tactic" }]);
});

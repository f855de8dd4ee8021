import { expect, test } from "vitest";
import type { Values } from "@/lib/protocols/field";
import { scoreTask } from "./scores";
import { textOverlap } from "./text-overlap";

const compared = (...pairs: [Values, Values][]) => pairs.map(([author, answer]) => [{ author, answer }]);

test("a missing rating counts as the midpoint, and one that the author left out is not scored", () => {
  const author = { "control.general": "5", "control.select": "3", "control.effortful": "1" };
  const answer = { "control.general": "1", "relevance.goals": "5" };
  // Errors of 4, 0 and 2 points, over a range of 4.
  expect(scoreTask("appraisals", compared([author, answer]))).toEqual({
    rmse: Math.sqrt(1.25 / 3),
    accuracy: 1 / 3,
  });
});

test("a missing level counts as zero", () => {
  const scores = scoreTask(
    "negative-level",
    compared([{ negative_level: "0" }, {}], [{ negative_level: "3" }, {}]),
  );
  expect(scores).toEqual({ rmse: Math.sqrt(0.25 / 2), accuracy: 0.5 });
});

test("two empty sets match, and the macro F1 is over all ten groups", () => {
  const pairs = compared(
    [{}, {}],
    [{ positive_labels: ["joy", "hope"] }, { positive_labels: ["joy", "calm", "love"] }],
  );
  expect(scoreTask("positive-labels", pairs)).toEqual({
    accuracy: 0.5,
    example_f1: 0.7,
    micro_f1: 0.4,
    macro_f1: 0.1,
  });
});

test("with nothing to compare, there is no figure", () => {
  expect(scoreTask("appraisals", compared([{}, { "control.general": "1" }]))).toEqual({
    rmse: null,
    accuracy: null,
  });
  expect(Object.values(scoreTask("negative-labels", []))).toEqual([null, null, null, null]);
});

test("texts overlap by their lower-cased words", () => {
  const overlap = textOverlap("The cat sat on the mat all day.", "the CAT sat on a mat");
  // Precisions of 5/6, 3/5, 2/4 and 1/3, and 6 words for 8.
  expect(overlap.bleu).toBeCloseTo(Math.exp(1 - 8 / 6) * (1 / 12) ** 0.25, 12);
  expect(overlap).toMatchObject({ rouge1: 10 / 14, rouge2: 6 / 12, rougeL: 10 / 14 });
  expect(textOverlap("a b c", "c b a")).toEqual({ bleu: 0, rouge1: 1, rouge2: 0, rougeL: 1 / 3 });
  expect(textOverlap("猫", "")).toEqual({ bleu: 0, rouge1: 0, rouge2: 0, rougeL: 0 });
});

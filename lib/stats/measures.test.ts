import { expect, test } from "vitest";
import { estimate } from "./bootstrap";
import { cohenKappa, type Pair, weightedKappa } from "./cohen-kappa";
import { confusionCounts, mostConfused } from "./confusion";
import { commonestSize, fleissKappa } from "./fleiss-kappa";
import { intervalAlpha, masiAlpha, nominalAlpha, ordinalAlpha } from "./krippendorff-alpha";
import { masiDistance, setOverlap, timeOverlap } from "./overlap";
import { rawAgreement } from "./raw-agreement";
import { valueOf } from "./statistic";

/** `"11 13"` is two things: one rated 1 and 1, the other 1 and 3. */
const things = (text: string) => [text.split(" ").map((word) => Array.from(word, Number))];
const pairs = (text: string) => things(text) as unknown as Pair<number>[][];
const set = (members: string) => new Set(members);

test("Cohen's κ takes chance from each rater's own habits", () => {
  // They agree on 3 of 4. The first says 1 half the time, the second a quarter: chance is 1/8 + 3/8.
  expect(valueOf(cohenKappa(pairs("11 12 22 22")))).toBeCloseTo(0.5, 12);
  expect(valueOf(cohenKappa(pairs("12 21")))).toBe(-1);
  expect(valueOf(cohenKappa(pairs("12 12")))).toBe(0);
});

test("weighted κ counts a step of the scale that nobody used", () => {
  // {1, 2, 4} against {1, 4, 4}: the nine gaps add up to 14, their squares to 36. The one real gap is 2.
  expect(valueOf(weightedKappa(pairs("11 24 44"), "linear"))).toBeCloseTo(1 - 2 / (14 / 3), 12);
  expect(valueOf(weightedKappa(pairs("11 24 44"), "quadratic"))).toBeCloseTo(1 - 4 / (36 / 3), 12);
});

test("α at each level, leaving out a thing that was rated once", () => {
  // Six ratings: 1 twice, 2 once, 4 three times. The one disagreement is 2 against 4.
  const rated = things("9 11 24 44");
  expect(valueOf(nominalAlpha(rated))).toBeCloseTo(1 - 5 / (2 + 6 + 3), 12);
  expect(valueOf(intervalAlpha(rated))).toBeCloseTo(1 - (5 * 4) / (2 * 1 + 6 * 9 + 3 * 4), 12);
  // The mid-ranks are 1, 2.5 and 4.5.
  expect(valueOf(ordinalAlpha(rated))).toBeCloseTo(1 - (5 * 4) / (2 * 2.25 + 6 * 12.25 + 3 * 4), 12);
});

test("α weighs a disagreement less where a thing has more ratings", () => {
  // 1, 1, 2 has two unlike pairs, each worth 1/2. Five ratings, 2 × 3 unlike pairs in all.
  expect(valueOf(nominalAlpha(things("112 22")))).toBeCloseTo(1 - (4 * 1) / 6, 12);
});

test("MASI, and α over sets", () => {
  expect(masiDistance(set("ab"), set("ba"))).toBe(0);
  expect(masiDistance(set("a"), set("ab"))).toBeCloseTo(1 - (1 / 2) * (2 / 3), 12);
  expect(masiDistance(set("ab"), set("bc"))).toBeCloseTo(1 - (1 / 3) * (1 / 3), 12);
  expect([masiDistance(set(""), set("a")), masiDistance(set(""), set(""))]).toEqual([1, 0]);

  const rated = ["a ab", "cd dc"].map((thing) => thing.split(" ").map((members) => [...members]));
  expect(valueOf(masiAlpha([rated]))).toBeCloseTo(1 - (3 * (2 / 3)) / (2 / 3 + 4), 12);
});

test("Fleiss' κ takes the things with the commonest number of ratings", () => {
  // Of the three with three ratings, 7 of 9 pairs agree; chance is (5² + 4²) / 9².
  const rated = things("111 112 222 12 1 1 1 1");
  expect(valueOf(fleissKappa(rated))).toBeCloseTo((7 / 9 - 41 / 81) / (1 - 41 / 81), 12);
  expect(commonestSize(things("11 111")[0])).toBe(3);
  expect(valueOf(rawAgreement(rated))).toBeCloseTo(7 / 10, 12);
});

test("a measure that is undefined says why", () => {
  const linear = (rated: Pair<number>[][]) => weightedKappa(rated, "linear");
  for (const measure of [cohenKappa, linear, fleissKappa, nominalAlpha, ordinalAlpha, intervalAlpha]) {
    expect(estimate(measure([]))).toEqual({ value: null, interval: null, reason: "no_data" });
    const alike: Pair<number>[][] = [[[0.1, 0.1]], [[0.1, 0.1]], [[0.1, 0.1]]];
    expect(estimate(measure(alike))).toEqual({ value: null, interval: null, reason: "no_variation" });
  }
});

test("confusions are counted whoever said which", () => {
  const labels = ["a", "b", "c"];
  const met = ["aa", "aa", "aa", "ab", "bc", "cb"].map(([a, b]) => [a, b] as const);
  const counts = confusionCounts(labels, met);
  expect(counts.map((row) => row.join(""))).toEqual(["310", "102", "020"]);
  expect(mostConfused(labels, counts)).toEqual(["b", "c"]);
  expect(mostConfused(labels, confusionCounts(labels, [["a", "a"]]))).toBeNull();
});

test("overlap of sets and of stretches of time", () => {
  expect(setOverlap(set("abc"), set("bcd"))).toBe(0.5);
  expect(timeOverlap({ start: 0, end: 3 }, { start: 2, end: 4 })).toBe(0.25);
  expect(timeOverlap({ start: 0, end: 1 }, { start: 2, end: 4 })).toBe(0);
  expect(timeOverlap({ start: 2, end: 2 }, { start: 2, end: 2 })).toBe(1);
});

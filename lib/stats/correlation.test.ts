import { expect, test } from "vitest";
import recorded from "@/testing/recorded/samples.json";
import { estimate } from "./bootstrap";
import type { Pair } from "./cohen-kappa";
import { pearsonOf, spearman, spearmanOf } from "./correlation";

function rho(first: number[], second: number[]) {
  const clusters = first.map((value, at): Pair<number>[] => [[value, second[at]]]);
  return estimate(spearman(clusters), { resamples: 200 });
}

test("ties on both sides give what scipy.stats.spearmanr 1.18.1 does", () => {
  const { value, interval } = rho(
    [4, 3, 3, 0, 1, 2, 4, 4, 2, 1, 0, 3, 2, 4, 1, 3],
    [4, 3.5, 2, 0, 0, 2, 3, 4, 3.5, 2.5, 1, 3, 1, 4, 0, 4],
  );
  expect(value).toBeCloseTo(0.8187644534899687, 12);
  expect(interval?.[0]).toBeLessThan(0.8);
  expect(interval?.[1]).toBeGreaterThan(0.85);
});

test("without ties it is 1 − 6Σd² / n(n² − 1), whatever the distances between values", () => {
  expect(rho([1, 2, 3, 4, 5], [20, 10, 900, 30, 1000]).value).toBeCloseTo(1 - (6 * 4) / 120, 12);
  expect(rho([1, 2, 10], [3, 2, 1]).value).toBeCloseTo(-1, 12);
});

test("it has no value where one side never varies, or there is nothing", () => {
  expect(rho([1, 2, 3], [4, 4, 4])).toMatchObject({ value: null, reason: "no_variation" });
  expect(rho([], [])).toMatchObject({ value: null, reason: "no_data" });
});

test.each(recorded.paired)("Pearson and Spearman are SciPy's: $name", ({ first, second, ...scipy }) => {
  const pairs = first.map((value, at): Pair<number> => [value, second[at]]);
  const near = (value: number | null) => (value === null ? null : expect.closeTo(value, 12));
  expect([pearsonOf(pairs), spearmanOf(pairs), rho(first, second).value]).toEqual(
    [scipy.pearson, scipy.spearman, scipy.spearman].map(near),
  );
});

test("no pair, or one, has no correlation", () => {
  expect([pearsonOf([]), spearmanOf([]), pearsonOf([[1, 2]]), spearmanOf([[1, 2]])]).toEqual(
    Array(4).fill(null),
  );
});

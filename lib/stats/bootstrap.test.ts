import { expect, test, vi } from "vitest";
import { estimate, estimateInTurns, resamplerOf } from "./bootstrap";
import { ordinalAlpha } from "./krippendorff-alpha";
import { mean } from "./mean";
import { seededRandom, shuffled } from "./random";
import { valueOf } from "./statistic";

const coins = Array.from({ length: 400 }, (_, n) => [n % 2]);

test("a seed fixes the numbers and the order", () => {
  const draw = (seed: string) => Array.from({ length: 5 }, seededRandom(seed));
  expect(draw("a")).toEqual(draw("a"));
  expect(draw("a")).not.toEqual(draw("b"));
  const orders = Array.from({ length: 60 }, (_, seed) => shuffled([1, 2, 3], seededRandom(seed)).join(""));
  expect([...new Set(orders)].sort()).toEqual(["123", "132", "213", "231", "312", "321"]);
});

test("the interval of a rate is the textbook's", () => {
  // 0.5 ± 1.96 × √(0.25 / 400)
  const { value, interval } = estimate(mean(coins));
  expect(value).toBe(0.5);
  expect(interval).toEqual([expect.closeTo(0.451, 2), expect.closeTo(0.549, 2)]);
});

test("repeats within a cluster, and empty clusters, make nothing more certain", () => {
  const repeated = coins.flatMap(([side]) => [Array(10).fill(side), []]);
  expect(estimate(mean(repeated))).toEqual(estimate(mean(coins)));
  expect(estimate(mean([[0, 1, 1, 1]]))).toEqual({ value: 0.75, interval: null, reason: null });
});

test("a resample of the sums gives what the drawn clusters give afresh", () => {
  const random = seededRandom("ratings");
  const rate = () => Array.from({ length: 2 + Math.floor(random() * 3) }, () => Math.floor(random() * 5));
  const clusters = Array.from({ length: 12 }, () => [rate(), rate()]);
  const draw = seededRandom(7);
  const drawn = clusters.map(() => clusters[Math.floor(draw() * clusters.length)]);

  const statistic = ordinalAlpha(clusters);
  expect(statistic.of(resamplerOf(statistic.clusters, 7)())).toBeCloseTo(valueOf(ordinalAlpha(drawn))!, 12);
});

test("taking turns gives the same estimate", async () => {
  const giveWay = vi.fn(() => undefined);
  const resampling = { resamples: 50, seed: 3 };
  expect(await estimateInTurns(mean(coins), giveWay, resampling)).toEqual(estimate(mean(coins), resampling));
  expect(giveWay.mock.calls.length).toBeGreaterThanOrEqual(50);
});

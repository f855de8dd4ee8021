import { expect, test } from "vitest";
import { estimate } from "./bootstrap";
import { difference } from "./difference";
import { mean } from "./mean";

test("clusters are drawn in pairs, so what both sides share leaves no uncertainty", () => {
  const paired = difference(mean([[3], [12], [52]]), mean([[1], [10], [50]]));
  const two = expect.closeTo(2, 12);
  expect(estimate(paired, { resamples: 200 })).toMatchObject({ value: two, interval: [two, two] });
});

test("it has no value without data, and refuses clusters that are not paired", () => {
  expect(estimate(difference(mean([]), mean([]))).reason).toBe("no_data");
  expect(() => difference(mean([[1]]), mean([]))).toThrow("not paired");
});

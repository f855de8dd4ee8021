import { expect, test } from "vitest";
import recorded from "@/testing/recorded/samples.json";
import { wasserstein } from "./wasserstein";

test.each([...recorded.paired, ...recorded.unpaired])(
  "it is SciPy's: $name",
  ({ first, second, ...scipy }) => {
    expect(wasserstein(first, second)).toBeCloseTo(scipy.wasserstein, 12);
    expect(wasserstein(second, first)).toBeCloseTo(scipy.wasserstein, 12);
  },
);

test("an empty sample is at no distance", () => {
  expect([wasserstein([], [1]), wasserstein([1], [])]).toEqual([null, null]);
});

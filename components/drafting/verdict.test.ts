import { expect, it } from "vitest";
import { verdictOf } from "./verdict";

it("calls a side better only where the interval leaves no difference out", () => {
  expect(verdictOf({ difference: -0.08, interval: [-0.125, -0.02] })).toBe(
    "B's share of rewritten fields less A's: −8 points (95% interval −12.5 to −2). People rewrote less of B.",
  );
  expect(verdictOf({ difference: 0.08, interval: [0.01, 0.2] })).toContain("less of A");
  expect(verdictOf({ difference: 0.08, interval: [0, 0.2] })).toContain("could be chance");
  expect(verdictOf({ difference: 0.5, interval: null })).toContain("too few clips");
});

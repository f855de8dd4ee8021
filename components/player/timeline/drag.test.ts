import fc from "fast-check";
import { expect, test } from "vitest";
import { dragged, type Grip } from "./drag";

const ANCHOR = { start: 10, end: 12.5 };
const AROUND = { duration: 30.04, magnets: [7.033, 7.2, 20.467], reach: 0.25 };

test.each<[string, Grip, number, number[]]>([
  ["an edge lands on a tenth of a second", "end", 1.234, [10, 13.7]],
  ["an edge snaps to the nearest magnet", "start", -2.95, [7.033, 12.5]],
  ["a magnet out of reach does not pull", "start", -2.5, [7.5, 12.5]],
  ["a whole anchor snaps by its end too", "whole", 8, [17.967, 20.467]],
  ["the start stops short of the end", "start", 9, [12.4, 12.5]],
  ["the end stops short of the start", "end", -9, [10, 10.1]],
  ["a whole anchor stops at the clip's end, as long as it was", "whole", 99, [27.54, 30.04]],
])("%s", (_, grip, shift, [start, end]) => {
  expect(dragged(ANCHOR, grip, shift, AROUND)).toEqual({ start, end });
});

test("no drag leaves an anchor backwards or outside the clip", () => {
  const time = fc.integer({ min: 0, max: 30_040 }).map((milliseconds) => milliseconds / 1000);
  const grip = fc.constantFrom<Grip>("start", "end", "whole");
  const shift = fc.double({ min: -60, max: 60, noNaN: true });
  const property = fc.property(time, time, grip, shift, (a, b, held, by) => {
    const { start, end } = dragged({ start: Math.min(a, b), end: Math.max(a, b) }, held, by, AROUND);
    return start >= 0 && start <= end && end <= AROUND.duration;
  });
  fc.assert(property, { seed: 1, numRuns: 1000 });
});

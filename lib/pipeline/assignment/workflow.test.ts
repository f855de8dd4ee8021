import fc from "fast-check";
import { expect, test } from "vitest";
import { isBlind, peopleFor, workflowOf } from "./workflow";

test("the share of shared clips is exact, to the nearest clip, at every point of the queue", () => {
  fc.assert(
    fc.property(fc.integer({ min: 0, max: 100 }), fc.integer({ min: 1, max: 700 }), (percent, count) => {
      const workflow = workflowOf({ workflow: { annotators: 2, sharedShare: percent / 100 } });
      const shared = Array.from({ length: count }, (_, n) => peopleFor(n, workflow)).filter(
        (people) => people === 2,
      );
      expect(Math.abs(shared.length - (count * percent) / 100)).toBeLessThan(0.501);
    }),
    { seed: 4 },
  );
});

test("the blind share holds, and at least half of it is on clips where everyone is blind", () => {
  const sharesAt = (blindShare: number) => {
    const workflow = workflowOf({ workflow: { blindShare } });
    const clips = Array.from({ length: 4000 }, (_, n) =>
      ["a", "b"].filter((person) => isBlind(`clip ${n}`, person, workflow)),
    );
    return [clips.flat().length / 8000, clips.filter((blind) => blind.length === 2).length / 4000];
  };
  expect([sharesAt(0), sharesAt(1)]).toEqual([
    [0, 0],
    [1, 1],
  ]);
  const [blind, wholeClips] = sharesAt(0.2);
  expect(Math.abs(blind - 0.2)).toBeLessThan(0.015);
  expect(Math.abs(wholeClips - 0.111)).toBeLessThan(0.015);
});

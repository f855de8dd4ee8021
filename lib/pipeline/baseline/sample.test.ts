import { expect, test } from "vitest";
import { stratifiedSample } from "./sample";

const LINES = Object.entries({ T1: 200, T2: 3, T3: 80 }).flatMap(([task, count]) =>
  Array.from({ length: count }, (_, n) => ({ id: `${task}-${n}`, task })),
);

test("the tasks take turns until each has its share or runs out", () => {
  const sample = stratifiedSample(LINES, { perTask: 5, seed: "1" });
  expect(sample.map(({ task }) => task[1]).join("")).toBe("1231231231313");
  expect(new Set(sample).size).toBe(13);
});

test("the seed decides the sample, and the order of the lines does not", () => {
  const sample = stratifiedSample(LINES, { perTask: 5, seed: "1" });
  expect(stratifiedSample(LINES.toReversed(), { perTask: 5, seed: "1" })).toEqual(sample);
  expect(stratifiedSample(LINES, { perTask: 5, seed: "2" })).not.toEqual(sample);
});

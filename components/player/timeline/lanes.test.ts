import { expect, test } from "vitest";
import { countRows, lanesOf, targetOf } from "./lanes";

const mark = (id: string, lane: string, start: number, end: number) => ({
  id,
  lane,
  label: id,
  start,
  end,
  selected: false,
});

test("anchors that overlap get rows of their own, and those that only touch share one", () => {
  const marks = [
    mark("a", "Noor", 2, 6),
    mark("b", "Ivo", 2, 6),
    mark("c", "Noor", 2, 6),
    mark("d", "Noor", 6, 9),
  ];
  const lanes = lanesOf(marks, 30, 20).map(({ name, rows }) => [
    name,
    rows.map((row) => row.map(({ id }) => id)),
  ]);
  expect(lanes).toEqual([
    ["Noor", [["a", "d"], ["c"]]],
    ["Ivo", [["b"]]],
  ]);
  expect(countRows(marks, 30)).toBe(3);
});

test("short anchors close together share a row only once the zoom parts them", () => {
  const marks = [mark("a", "Noor", 100, 102), mark("b", "Noor", 110, 112)];
  expect([0.1, 20].map((scale) => lanesOf(marks, 3600, scale)[0]?.rows.length)).toEqual([2, 1]);
});

test("an anchor that is backwards, an instant or outside the clip can still be pressed", () => {
  expect(targetOf({ start: 8, end: 4 }, 30, 10)).toEqual({ left: 40, width: 40 });
  expect(targetOf({ start: 5, end: 5 }, 30, 10)).toEqual({ left: 38, width: 24 });
  expect(targetOf({ start: 70, end: 80 }, 30, 10)).toEqual({ left: 276, width: 24 });
});

import { expect, test } from "vitest";
import { formatTime, parseTime } from "./time";

test.each([
  ["12.4", 12.4],
  ["12,4 s", 12.4],
  ["1:05.5", 65.5],
  ["０：１２", 12],
  ["1:02:03", 3723],
  ["75:00", 4500],
  ["0:75", undefined],
  ["", undefined],
  ["soon", undefined],
])("%j is %s seconds", (text, seconds) => {
  expect(parseTime(text)).toBe(seconds);
});

test("rounding carries into the minutes", () => {
  expect([formatTime(59.96, 1), formatTime(59.96), formatTime(5.04, 1), formatTime(4500)]).toEqual([
    "1:00.0",
    "0:59",
    "0:05.0",
    "75:00",
  ]);
});

import { expect, test } from "vitest";
import { rangesSchema } from "./answer-schemas";

test("a time may be a number in quotes, and no other text", () => {
  expect(rangesSchema.parse([{ start: "1.5", end: "10" }])).toEqual([{ start: 1.5, end: 10 }]);
  for (const start of ["", "n/a", "1,5", "-1"])
    expect(rangesSchema.safeParse([{ start, end: 20 }]).success).toBe(false);
});

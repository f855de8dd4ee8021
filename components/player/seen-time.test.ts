import { expect, test } from "vitest";
import { SeenTime } from "./seen-time";

test("what played counts once, and what a jump passed over does not count", () => {
  const seen = new SeenTime();
  for (const time of [0, 10, 11, 11.95, 10, 11]) seen.see(time);
  seen.jump();
  seen.see(12);
  expect(seen.shareOf(4, 9)).toBe(0);
  expect(seen.shareOf(10, 11.95)).toBe(1);
  expect(seen.shareOf(12, 12)).toBe(1);

  seen.jump();
  seen.see(13);
  expect(seen.shareOf(12.15, 12.95)).toBe(0);
});

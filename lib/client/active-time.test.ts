import { expect, test } from "vitest";
import { ActiveTime, IDLE_MS } from "./active-time";

function after(...signs: [episodeId: string | undefined, at: number][]): ActiveTime {
  const time = new ActiveTime();
  for (const [episodeId, at] of signs) time.signOfWork(episodeId, at);
  return time;
}

test("a gap counts for the episode that was open when it began", () => {
  const time = after(["a", 0], ["a", 400], ["b", 1000], ["a", 1250]);
  expect(Object.fromEntries(time.take())).toEqual({ a: 1000, b: 250 });
});

test("none of an idle gap counts", () => {
  const time = after(["a", 0], ["a", IDLE_MS], ["a", 2 * IDLE_MS + 1], ["a", 2 * IDLE_MS + 8]);
  expect(time.take().get("a")).toBe(IDLE_MS + 7);
});

test("time away from the tab does not count, however short", () => {
  expect(after(["a", 0], [undefined, 100], ["a", 900], ["a", 950]).take().get("a")).toBe(150);
});

test("time is reported once, and a gap across a report is not lost", () => {
  const time = after(["a", 0], ["a", 100]);
  time.take();
  time.signOfWork("a", 130);
  expect(time.take().get("a")).toBe(30);
});

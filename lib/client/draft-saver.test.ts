import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { NO_CONDUCT } from "@/lib/protocols/care/conduct";
import { ApiError } from "./api";
import { DraftSaver, type SentDraft } from "./draft-saver";

let kept: Map<string, string>;

beforeEach(() => {
  kept = new Map();
  vi.useFakeTimers();
  vi.stubGlobal("localStorage", {
    getItem: (key: string) => kept.get(key) ?? null,
    setItem: (key: string, text: string) => kept.set(key, text),
    removeItem: (key: string) => kept.delete(key),
  });
});

afterEach(() => {
  vi.useRealTimers();
  vi.unstubAllGlobals();
});

test("text that could not be sent is there in the next tab, and leaves the browser once it is saved", async () => {
  let isOnline = false;
  const received: string[] = [];
  async function send({ text }: SentDraft) {
    if (!isOnline) throw new ApiError(0, "Offline");
    received.push(text);
  }
  const saver = new DraftSaver("p", "Once", send);
  saver.type("Once upon", NO_CONDUCT);
  await vi.advanceTimersByTimeAsync(1000);
  expect(saver.state).toMatchObject({ isSaved: false, trouble: { message: "Offline" } });
  expect(new DraftSaver("p", "Once", send).state).toMatchObject({ text: "Once upon", isSaved: false });

  isOnline = true;
  await vi.advanceTimersByTimeAsync(3000);
  expect([received, saver.state, kept.size]).toEqual([
    ["Once upon"],
    { text: "Once upon", isSaved: true, trouble: null },
    0,
  ]);
});

test("what is typed during a save goes out after it, never beside it", async () => {
  const events: string[] = [];
  const saver = new DraftSaver("p", "", async ({ text, conduct }) => {
    events.push(`${text} ${conduct.pasted}`);
    await new Promise((resolve) => setTimeout(resolve, 5000));
    events.push("answered");
  });
  saver.type("a", { ...NO_CONDUCT, pasted: 1 });
  await vi.advanceTimersByTimeAsync(1000);
  saver.type("ab", { ...NO_CONDUCT, pasted: 2 });
  saver.type("abc", { ...NO_CONDUCT, pasted: 3 });
  await vi.advanceTimersByTimeAsync(5000);
  expect(saver.state.isSaved).toBe(false);
  await vi.advanceTimersByTimeAsync(5000);
  expect([events, saver.state.isSaved]).toEqual([["a 1", "answered", "abc 5", "answered"], true]);
});

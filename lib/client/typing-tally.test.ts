import { expect, test } from "vitest";
import { TypingTally } from "./typing-tally";

type Stroke = [key: string | null, inputType: string, data: string | null, repeat?: boolean];

function tallyOf(strokes: Stroke[], gapMs: number, tally = new TypingTally()) {
  for (const [index, [key, inputType, data, repeat = false]] of strokes.entries()) {
    if (key !== null) tally.keyDown({ key, repeat });
    tally.inserted({ inputType, data, timeStamp: index * gapMs });
  }
  return tally.take();
}

const keys = (text: string) => Array.from(text, (key): Stroke => [key, "insertText", key]);
const NOTHING = { pasted: 0, keyed: 0, keyedMs: 0 };

test("keys count with the time between them, once, and a pause does not", () => {
  const tally = new TypingTally();
  expect(tallyOf(keys("hello"), 150, tally)).toEqual({ pasted: 0, keyed: 4, keyedMs: 600 });
  expect(tally.take()).toEqual(NOTHING);
  expect(tallyOf(keys("hello"), 2001)).toEqual(NOTHING);
});

test.each<[string, Stroke]>([
  ["an input method", ["Process", "insertCompositionText", "你"]],
  ["an Android keyboard", ["Unidentified", "insertText", "a"]],
  ["a suggested word", ["because ", "insertText", "because "]],
  ["a correction", [" ", "insertReplacementText", "the"]],
  ["dictation", [null, "insertText", "a"]],
  ["a held key", ["a", "insertText", "a", true]],
])("%s counts as neither typed nor pasted, however fast", (_, stroke) => {
  expect(tallyOf(Array(200).fill(stroke), 1)).toEqual(NOTHING);
});

test("pasted and dropped text counts, unless it was taken from one's own answer", () => {
  const tally = new TypingTally();
  tally.tookOwn("my own\nwords");
  const strokes: Stroke[] = [
    ["v", "insertFromPaste", "my own\r\nwords"],
    ["v", "insertFromPaste", "elsewhere"],
    [null, "insertFromDrop", "too"],
  ];
  expect(tallyOf(strokes, 10, tally)).toEqual({ ...NOTHING, pasted: 12 });
});

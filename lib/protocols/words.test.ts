import fc from "fast-check";
import { expect, test } from "vitest";
import { quotationsIn, splitAtWords, wordsOf } from "./words";

test("the pieces of any text join up to it again", () => {
  fc.assert(
    fc.property(fc.string({ unit: "binary" }), (text) => splitAtWords(text).join("") === text),
    { seed: 1 },
  );
});

test("words are folded, and keep the offsets of the text as it was written", () => {
  expect(wordsOf("🎹 Don’t ﬁght, 我们喜欢")).toEqual([
    { start: 3, end: 8, folded: "don't" },
    { start: 9, end: 13, folded: "fight" },
    { start: 15, end: 17, folded: "我们" },
    { start: 17, end: 19, folded: "喜欢" },
  ]);
});

test("quotation marks of any kind quote, and apostrophes do not", () => {
  const text = `She's sure: "one", “two”, „drei“, «quatre», 「五」, 'it's six', the boys' turn`;
  const quoted = quotationsIn(text).map(({ start, end }) => text.slice(start, end));
  expect(quoted).toEqual(["one", "two", "drei", "quatre", "五", "it's six"]);
});

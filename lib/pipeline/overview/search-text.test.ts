import { expect, test } from "vitest";
import { matchingLine, searchable } from "./search-text";

const track = (...lines: string[]) => lines.map((text, start) => ({ start, end: start + 1, text }));

test.each([
  [["No.", "Die Straße ist leer"], "STRASSE", [1, "Die ", "Straße", " ist leer"]],
  [["ΟΔΟΣ και"], "οδοσ", [0, "", "ΟΔΟΣ", " και"]],
  [["İyi ﬁlm, CAFE\u0301!"], "café", [0, "İyi ﬁlm, ", "CAFE\u0301", "!"]],
  [["我真的很生气。"], "生气", [0, "我真的很", "生气", "。"]],
  [["Well.", "I don’t\nwant", "to go", "Fine."], "don't  want to", [1, "I ", "don’t want to", " go"]],
])("in %j, %j is found and shown as it was written", (lines, words, [start, before, match, after]) => {
  expect(matchingLine(track(...lines), searchable(words))).toEqual({ start, before, match, after });
});

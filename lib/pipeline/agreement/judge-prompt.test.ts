import { expect, test } from "vitest";
import { judgeRequest, readRating } from "./judge-prompt";

const field = { kind: "text", key: "note", label: "Note", help: "" } as const;
const request = (hash: string) => JSON.stringify(judgeRequest({ hash, field, texts: ["AAA", "BBB"] }).parts);

test("either text comes first about half the time, and always the same one for a pair", () => {
  const requests = Array.from({ length: 200 }, (_, n) => request(String(n)));
  const inOrder = requests.filter((text) => text.indexOf("AAA") < text.indexOf("BBB")).length;
  expect(Math.abs(inOrder - 100)).toBeLessThan(25);
  expect(requests.map((_, n) => request(String(n)))).toEqual(requests);
});

test("a reply without one of the three ratings is no rating", () => {
  expect(readRating({ rating: " Different" })).toEqual({ value: "different" });
  for (const reply of [{ rating: "similar" }, { rating: 1 }, null])
    expect(readRating(reply)).toHaveProperty("fault");
});

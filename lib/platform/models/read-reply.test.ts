import fc from "fast-check";
import { expect, it } from "vitest";
import { findJson } from "./read-reply";

const value = { list: [{ text: 'a "}" and ``` in a string \\' }, { n: 2 }] };
const json = JSON.stringify(value, null, 1);

it.each([
  json,
  `\uFEFF${json}`,
  `Here it is:\n\`\`\`json\n${json}\n\`\`\`\nAnything else?`,
  `In the shape {"list": []}, the "answer" is ${json}. Done {really}.`,
  `<think>Perhaps {"list": [{"text": "a much longer first thought than the answer, and never finished</think>${json}`,
])("finds the JSON in %j", (reply) => {
  expect(findJson(reply)).toEqual({ value });
});

it("makes nothing of a reply that ends early, not even from a whole example before it", () => {
  const lengths = fc.integer({ min: 12, max: json.length - 1 });
  const openings = fc.constantFrom("", "```json\n", 'Like {"a": 1}: ');
  fc.assert(
    fc.property(openings, lengths, (opening, length) => "fault" in findJson(opening + json.slice(0, length))),
    { seed: 1, numRuns: 300 },
  );
});

it("says that a blank reply was empty", () => {
  expect(findJson(" \n")).toEqual({ fault: "The reply was empty." });
});

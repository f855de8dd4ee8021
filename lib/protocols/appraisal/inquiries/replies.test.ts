import { expect, test } from "vitest";
import { readChoice, readGroups, readReasoning } from "./replies";

const LEVELS = [
  { id: "1", label: "Very slightly positive" },
  { id: "2", label: "Slightly positive" },
];
const GROUPS = [
  { id: "joy", label: "Glad, happy, joyful" },
  { id: "calm", label: "Calm, peaceful, relaxed" },
];

test.each([
  ["Very slightly positive", "1"],
  ["  **slightly positive.**\r\n", "2"],
  ['My Answer: "Slightly positive"', "2"],
  ["2 - Slightly positive", "2"],
  ["<think>\nVery slightly positive\n</think>\nSlightly positive", "2"],
  ["It went well enough.\n\nAnswer: Slightly positive", "2"],
])("%j is read as one label", (reply, value) => {
  expect(readChoice(reply, LEVELS)).toEqual({ value });
});

test.each([
  "",
  "2",
  "Not even slightly positive",
  "Slightly positive\nVery slightly positive",
  "<think>\nSlightly positive",
])("%j is not guessed at", (reply) => {
  expect(readChoice(reply, LEVELS)).toEqual({ unread: reply });
});

test.each([
  ["Calm, peaceful, relaxed; Glad, happy, joyful", ["joy", "calm"]],
  ["Glad, happy, joyful, and calm, peaceful, relaxed.", ["joy", "calm"]],
  ["I felt:\n1. Glad, happy, joyful\n2. Smug", ["joy"]],
  ['"None".', []],
])("%j is read as groups", (reply, value) => {
  expect(readGroups(reply, GROUPS)).toEqual({ value });
});

test.each(["", "Smug", "I was not glad, happy, joyful", "None; Glad, happy, joyful"])(
  "%j is told from having felt nothing",
  (reply) => {
    expect(readGroups(reply, GROUPS)).toEqual({ unread: reply });
  },
);

test("reasoning is what follows a model's thinking, and a long unreadable reply is cut between characters", () => {
  expect(readReasoning("<think>Hm.</think> My Answer: It mattered.")).toEqual({ value: "It mattered." });
  expect(readReasoning(" ")).toEqual({ unread: "" });
  expect(readChoice(`a${"😀".repeat(300)}`, LEVELS)).toEqual({ unread: `a${"😀".repeat(199)}` });
});

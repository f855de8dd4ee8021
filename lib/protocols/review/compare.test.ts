import { expect, test } from "vitest";
import { NOOR, TEACHER } from "@/testing/chains";
import { blueprint } from "../blueprint/protocol";
import type { Values } from "../field";
import { DEFAULT_SETTINGS } from "../protocol";
import { asSubmitted, type SubmittedAnswers } from "../submitted";
import { compare, openParts, type Voice } from "./compare";
import { type Choices, withChoice } from "./points";

const DRAFT: Values = {
  subject: NOOR,
  anchor: { start: 1, end: 4 },
  characters: [NOOR, TEACHER],
  coarse_category: ["Anger", "Fear"],
};
const ROSTER = [NOOR, TEACHER].map((id) => ({ id, label: id }));
const EPISODES = [
  { id: "drafted", draft: DRAFT },
  { id: "x", draft: null },
  { id: "y", draft: null },
];

function voice(id: string, chains: Record<string, Values> = {}, more: Partial<SubmittedAnswers> = {}): Voice {
  const episodes = Object.entries({ drafted: {}, ...chains }).map(([key, changes]) =>
    asSubmitted(key, null, { ...DRAFT, ...changes }),
  );
  return { id, answers: { episodes, roster: ROSTER, trackFixes: [], unsuitable: null, ...more } };
}

function compared(voices: Voice[], choices: Choices = {}) {
  return compare({ voices, episodes: EPISODES, roster: ROSTER, mustSee: [] }, choices, blueprint, {
    settings: DEFAULT_SETTINGS,
  });
}

test("the order of people is no dispute, but the order of categories is", () => {
  const { episodes } = compared([
    voice("a"),
    voice("b", { drafted: { characters: [TEACHER, NOOR], coarse_category: ["Fear", "Anger"] } }),
  ]);
  expect(episodes).toMatchObject([{ disputed: ["drafted/field/coarse_category"], isDone: false }]);
  expect(episodes[0].values).not.toHaveProperty("coarse_category");
});

test("a majority settles nothing", () => {
  const { episodes } = compared([voice("a"), voice("b"), voice("c", { drafted: { intensity: "Low" } })]);
  expect(episodes[0].unsettled).toEqual(["drafted/field/intensity"]);
});

test("a change after a pass takes the pass away", () => {
  const voices = [voice("a"), voice("b", { drafted: { intensity: "Low" } })];
  const passed = { "drafted/field/intensity": { value: null }, "drafted/verified": { value: null } };
  expect(openParts(compared(voices, passed))).toEqual([]);
  expect(
    openParts(compared(voices, withChoice(passed, "drafted/field/intensity", { value: "Low" }))),
  ).toHaveLength(1);
});

test.each([
  ["the same person at an overlapping moment", { anchor: { start: 3, end: 9 } }, [{ id: "y", into: "x" }]],
  ["another moment", { anchor: { start: 5, end: 9 } }, []],
  ["another person", { subject: TEACHER }, []],
])("added chains for %s", (_, second, offers) => {
  expect(compared([voice("a", { x: {} }), voice("b", { y: second })]).mergeOffers).toEqual(offers);
});

test("one person's two added chains are never offered as one", () => {
  expect(compared([voice("a", { x: {}, y: {} }), voice("b")]).mergeOffers).toEqual([]);
});

test("subtitle fixes and new names are joined, and only those that clash hold up the clip", () => {
  const fix = (...lines: [number, string][]) => [
    {
      trackId: "t",
      offset: 0,
      lines: lines.map(([line, text]) => ({ line, cue: { start: 0, end: 1, text } })),
    },
  ];
  const named = (label: string) => [{ id: NOOR, label }, ROSTER[1]];
  const first = voice("a", {}, { trackFixes: fix([0, "Hi"]), roster: named("Nur") });
  expect(compared([first, voice("b", {}, { trackFixes: fix([1, "Bye"]) })])).toMatchObject({
    item: { isDone: true },
    trackFixes: fix([0, "Hi"], [1, "Bye"]),
    roster: named("Nur"),
  });

  const clashing = [first, voice("b", {}, { trackFixes: fix([0, "Hey"]), roster: named("Nora") })];
  expect(compared(clashing)).toMatchObject({
    item: { unsettled: ["item/people", "item/subtitles"] },
    episodes: [{ isDone: false }],
  });
  const choices = {
    "item/people": { value: "b" },
    "item/subtitles": { value: "a" },
    "item/verified": { value: null },
  };
  expect(compared(clashing, choices)).toMatchObject({
    roster: named("Nora"),
    trackFixes: fix([0, "Hi"]),
    episodes: [{ isDone: true }],
  });
});

import { expect, test } from "vitest";
import type { Field, Values } from "@/lib/protocols/field";
import { draftChanges } from "./draft-changes";
import { pullOnField, pullOnKeeping } from "./draft-pull";
import { areAlike } from "./likeness";
import { personFigures } from "./per-person";
import { progressOf } from "./progress";
import type { Answer, Work } from "./work";

const field = (key: string, kind: Field["kind"]) =>
  ({ key, kind, label: key, help: "", options: [] }) as Field;
const MOOD = field("mood", "choice");
const NOTE = field("note", "text");

/** Null values mean that the chain was rejected. */
function answer(draft: Values | null, values: Values | null, episodeId = "e"): Answer {
  return { episodeId, draft, values: values ?? {}, isKept: values !== null, verdicts: {} };
}

function work(answers: Answer[], rest: Partial<Work> = {}): Work {
  return { userId: "u", itemId: "i", blind: false, activeMs: 0, final: null, answers, ...rest };
}

test.each([
  ["text", "She smiles, then leaves.", "she  smiles then leaves", true],
  ["text", "她笑了。", "她笑了", true],
  ["text", "She smiles.", "She smirks.", false],
  ["personText", { person: "A", text: "Goes." }, { person: "B", text: "Goes." }, false],
  ["people", ["A", "B"], ["B", "A"], true],
  ["set", ["a", "b", "c"], ["a", "c", "b"], true],
  ["set", ["a", "b"], ["b", "a"], false],
  ["span", { start: 1, end: 2, text: "No!" }, { start: 1, end: 2, text: "no" }, true],
  ["span", { start: 1, end: 2 }, { start: 1, end: 3 }, false],
] as [Field["kind"], never, never, boolean][])("%s: %j and %j are alike: %s", (kind, a, b, alike) => {
  expect(areAlike(field("f", kind), a, b)).toBe(alike);
});

test("each rate of change has its own denominator", () => {
  const draft = { note: "She smiles." };
  const assisted = work([
    answer(draft, draft),
    answer(draft, { note: "she smiles" }),
    answer(draft, { note: "She frowns." }),
    answer(draft, { note: "N/A" }),
    answer(draft, {}),
    answer({}, { note: "New." }),
    answer({}, {}),
    answer(draft, null),
    answer(null, { note: "A chain of their own." }),
  ]);
  const blind = work([answer(draft, { note: "Something else." })], { blind: true });
  const note = { rewritten: { count: 1, of: 3 }, rejected: { count: 2, of: 5 }, added: { count: 1, of: 2 } };
  expect(draftChanges([NOTE], [assisted, blind])).toEqual({
    episodes: { rejected: { count: 1, of: 8 }, added: { count: 1, of: 8 } },
    fields: [{ key: "note", ...note }],
    allFields: note,
  });
  expect(personFigures([NOTE], [assisted, blind]).accepted).toEqual({ count: 2, of: 5 });
});

test("an accepted person who was merged into another is not a rewrite", () => {
  const merged = { ...answer({ who: "A" }, { who: "B" }), verdicts: { who: { kind: "accepted" as const } } };
  expect(draftChanges([field("who", "person")], [work([merged])]).allFields.rewritten).toEqual({
    count: 0,
    of: 1,
  });
});

test("the pull is assisted less blind: by match for a label, by word overlap for a text", async () => {
  const draft = { mood: "sad", note: "she looks away" };
  const works = [
    work([answer(draft, draft), answer(draft, draft), answer({}, { mood: "sad" }), answer(null, draft)]),
    work([answer(draft, draft), answer(draft, { mood: "glad" })], { itemId: "j" }),
    work([answer(draft, { mood: "sad", note: "She looks down." }), answer(draft, {}), answer(draft, null)], {
      blind: true,
    }),
  ];
  expect(await pullOnField(MOOD, works)).toEqual({
    assisted: { mean: 3 / 4, answers: 4, clips: 2 },
    blind: { mean: 1 / 2, answers: 2, clips: 1 },
    difference: 1 / 4,
    interval: null,
  });
  // Blind: 2 of 4 words, and nothing.
  expect(await pullOnField(NOTE, works)).toMatchObject({ blind: { mean: 1 / 4 }, difference: 1 / 2 });
  expect((await pullOnKeeping(works)).difference).toBeCloseTo(5 / 5 - 2 / 3);
  expect(await pullOnField(MOOD, works.slice(0, 2))).toMatchObject({
    blind: { mean: null },
    difference: null,
  });
});

test("the interval resamples clips, so more chains in each do not narrow it", async () => {
  const study = (chains: number) =>
    Array.from({ length: 10 }, (_, clip) => {
      const answers = (mood: string) =>
        Array.from({ length: chains }, () => answer({ mood: "sad" }, { mood }));
      const itemId = String(clip);
      return [
        work(answers("sad"), { itemId }),
        work(answers(clip < 5 ? "sad" : "glad"), { itemId, blind: true }),
      ];
    }).flat();
  // A resample's difference is Binomial(10, 1/2) / 10, whose 2.5% and 97.5% points are 2 and 8.
  const expected = { difference: 0.5, interval: [expect.closeTo(0.2), expect.closeTo(0.8)] };
  expect(await pullOnField(MOOD, study(1))).toMatchObject(expected);
  expect(await pullOnField(MOOD, study(20))).toMatchObject(expected);
});

test("a person's pace, and their agreement with the final answer where there is one to agree with", () => {
  const given = { mood: "sad", note: "She goes." };
  const final = new Map<string, Values>([
    ["same", given],
    ["changed", { mood: "sad" }],
    ["wrongly rejected", given],
    ["missed", given],
  ]);
  const answers = [
    answer({}, given, "same"),
    answer({}, given, "changed"),
    answer({}, null, "wrongly rejected"),
    answer({}, null, "rightly rejected"),
    answer({}, given, "wrongly kept"),
  ];
  const works = [
    work(answers, { final, activeMs: 9000 }),
    ...[0, 1000, 20_000, 100_000].map((activeMs) => work(answers, { activeMs })),
    work([], { blind: true, activeMs: 7000 }),
  ];
  expect(personFigures([MOOD, NOTE], works)).toMatchObject({
    clips: 6,
    blindClips: 1,
    pace: { assistedMs: 14_500, blindMs: 7000 },
    final: { episodes: { count: 3, of: 6 }, labels: { count: 2, of: 2 }, texts: { count: 1, of: 2 } },
  });
});

test("progress adds up by the reader's days, idle ones included", () => {
  const annotated = [new Date("2026-03-27T23:30Z"), new Date("2026-03-28T10:00Z")];
  expect(progressOf({ annotated, verified: [new Date("2026-03-29T22:30Z")] }, "Europe/Berlin")).toEqual([
    { day: "2026-03-28", annotated: 2, verified: 0 },
    { day: "2026-03-29", annotated: 2, verified: 0 },
    { day: "2026-03-30", annotated: 2, verified: 1 },
  ]);
  expect(progressOf({ annotated: [], verified: [] }, "UTC")).toEqual([]);
});

import fc from "fast-check";
import { expect, test } from "vitest";
import type { Answers } from "@/lib/protocols/answers";
import { isShown } from "@/lib/protocols/readiness";
import { fixesOf } from "@/lib/protocols/track-fixes";
import type { Verdict } from "@/lib/protocols/verdict";
import { SEEDED } from "@/testing/chains";
import { AnswerSheet } from "./answer-sheet";
import type { Intent } from "./undo";

const PEOPLE = ["p", "q", "r"];
const TRACKS = ["en", "zh"];
const ANSWERS: Answers = {
  annotations: [
    {
      id: "drafted",
      key: "c1",
      draft: { a: "x" },
      verdicts: { a: { kind: "accepted" } },
      versions: {},
      evidence: { a: [{ start: 1, end: 2 }] },
      rejection: null,
      anchorPlayed: false,
    },
  ],
  roster: PEOPLE.map((id) => ({ id, label: id })),
  trackFixes: [],
  unsuitable: null,
};

function intent(type: Intent["type"], parts: Record<string, fc.Arbitrary<unknown>>) {
  return fc.record(parts).map((made) => ({ type, ...made }) as Intent);
}

const episodeId = fc.constantFrom("drafted", "added");
const field = fc.constantFrom("a", "b");
const person = fc.constantFrom(...PEOPLE);
const trackId = fc.constantFrom(...TRACKS);
const word = fc.constantFrom("one", "two");
const stretch = fc.record({ start: fc.nat(1), end: fc.integer({ min: 2, max: 3 }) });
const verdict = fc.constantFrom<Verdict | null>(null, { kind: "rejected" }, { kind: "added", value: "y" });

// Adding a person is not among them: it is not undone, and a name that nothing uses does no harm.
const anyIntent = fc.oneof(
  intent("verdict", { episodeId, field, verdict }),
  intent("evidence", { episodeId, field, evidence: stretch, cited: fc.boolean() }),
  intent("addEpisode", { episodeId: fc.constant("added") }),
  intent("rejectEpisode", { episodeId, reason: fc.option(word) }),
  intent("renamePerson", { id: person, label: word }),
  intent("mergePerson", { id: person, into: fc.option(person) }),
  intent("fixLine", {
    trackId,
    line: fc.nat(1),
    cue: fc.option(stretch.map((at) => ({ ...at, text: "t" }))),
  }),
  intent("shiftTrack", { trackId, offset: fc.nat(2) }),
  intent("unsuitable", { reason: fc.option(word) }),
);

/** The form names only chains that exist, adds each once, and merges only people who are still listed. */
function isOffered(made: Intent, { annotations, roster }: Answers): boolean {
  if (made.type === "mergePerson" && made.into !== null)
    return !roster.some(({ id, mergedInto }) => mergedInto && [made.id, made.into].includes(id));
  if (!("episodeId" in made)) return true;
  return annotations.some(({ id }) => id === made.episodeId) !== (made.type === "addEpisode");
}

/** Without versions, removed chains, and the order in which things were cited or fixed. */
function asRead({ annotations, roster, trackFixes, unsuitable }: Answers) {
  const chains = annotations.filter(isShown).map(({ id, verdicts, evidence, rejection }) => {
    const cited = Object.entries(evidence).map(([key, stretches]) => [key, new Set(stretches)]);
    return { id, verdicts, rejection, evidence: Object.fromEntries(cited) };
  });
  const tracks = TRACKS.map((id) => fixesOf(trackFixes, id)).map(({ offset, lines }) => [
    offset,
    new Set(lines),
  ]);
  return { chains, roster, tracks, unsuitable };
}

test("undo goes back through every state of the answers, and redo forward again", () => {
  fc.assert(
    fc.property(fc.array(anyIntent, { maxLength: 30, size: "max" }), (intents) => {
      const keepsNothing = { put: async () => undefined, remove: async () => undefined };
      const sheet = new AnswerSheet(
        { answers: ANSWERS, editIds: [] },
        () => new Promise(() => 0),
        keepsNothing,
      );
      const states = [asRead(ANSWERS)];
      for (const made of intents) {
        if (!isOffered(made, sheet.state.answers)) continue;
        sheet.change([made]);
        states.push(asRead(sheet.state.answers));
      }
      for (const state of states.slice(0, -1).reverse()) {
        sheet.undo();
        expect(asRead(sheet.state.answers)).toEqual(state);
      }
      for (const state of states.slice(1)) {
        sheet.redo();
        expect(asRead(sheet.state.answers)).toEqual(state);
      }
    }),
    { ...SEEDED, numRuns: 100 },
  );
});

import fc from "fast-check";
import { expect, test } from "vitest";
import { chainWith, FULL_CHAIN, NO_CONTEXT, NOOR, SEEDED, TEACHER, validChain } from "@/testing/chains";
import type { Values } from "../field";
import { blueprint } from "./protocol";

/** Each leak as `field: the marked words`, followed by the known key that holds them, if any. */
function leaks(key: string, changes: Values, added = ""): string[] {
  const pair = blueprint.pairs(chainWith(changes), NO_CONTEXT).find((candidate) => candidate.key === key)!;
  const wording = `${pair.wording}\n${added}`;
  return blueprint.findLeaks(pair, wording).map(({ knownKey, start, end, field }) => {
    const marked = (knownKey === null ? wording : (pair.known[knownKey] as string)).slice(start, end);
    return `${field}: ${marked}${knownKey === null ? "" : ` in ${knownKey}`}`;
  });
}

function feeling(category: string): Values {
  const unregulated = {
    tactic_type: undefined,
    source_affect_state: undefined,
    target_affect_state: undefined,
  };
  return { ...unregulated, coarse_category: [category] };
}

test("a sound chain has no leaks", () => {
  const pairs = blueprint.pairs(FULL_CHAIN, NO_CONTEXT);
  expect(pairs.map((pair) => blueprint.findLeaks(pair, pair.wording))).toEqual(Array(7).fill([]));
});

test.each([
  ["Anger", "angrily"],
  ["Anger", "ANGRY"],
  ["Sadness", "saddened"],
  ["Frustration", "frustrated"],
  ["Relief", "Relieved"],
  ["Anxiety", "anxious"],
  ["Fear", "fearful"],
  ["Happiness", "happily"],
  ["Guilt", "guilty"],
  ["Embarrassment", "embarrassed"],
  ["Disgust", "disgusting"],
  ["Surprise", "surprised"],
  ["Neutral", "neutral"],
])("%s is given away by %s, at its exact place", (category, word) => {
  expect(leaks("T1", { ...feeling(category), event: `🎹 İyi ﬁnale, ${word}.` })).toEqual([
    `coarse_category: ${word}`,
  ]);
});

test.each([
  "a high school",
  "the High Street",
  "a saddle shop in Tangier",
  "a happy crowd",
  "Noor and the teacher are in the room",
])("the setting %j gives nothing away", (environment) => {
  expect(leaks("T1", { environment, body_language: "Noor and the teacher are in a huddle." })).toEqual([]);
});

test.each([
  ["T1", "Her feeling is of high intensity.", "intensity: high"],
  ["T1", "Hint: High.", "intensity: High"],
  ["T1", "She reacts negatively.", "polarity: negatively"],
  ["T2", "She substitutes something.", "tactic_type: substitutes"],
  ["T2", "Why does she look happy?", "target_affect_state: happy"],
  ["T5", "Why is she angry?", "coarse_category: angry"],
  ["T3", "He gives her SOLO to a friend.", "external_reality: gives her SOLO to a"],
  ["T4:affective_effect", "Later he is relieved.", "affective_effect: he is relieved"],
])("in a reworded %s, %j leaks", (key, added, leak) => {
  expect(leaks(key, {}, added)).toEqual([leak]);
});

test("a label that the task supplies is no leak", () => {
  expect(leaks("T3", {}, "She is angry.")).toEqual([]);
  expect(leaks("T2", { tactic_type: "Suppression", target_affect_state: "Anger" }, "She is angry.")).toEqual(
    [],
  );
});

test("known free text is searched too", () => {
  expect(leaks("T4:physical_effect", { body_language: "Stands, then shuts the piano lid." })).toEqual([
    "physical_effect: shuts the piano lid in source_affective_manifestation.body_language",
  ]);
});

test("T5's quoted line is no leak, but the same words in T1's event are", () => {
  const line = "I am angry about the lost solo";
  const changes = {
    anchor: { start: 1, end: 2, kind: "utterance", text: line },
    verbal_content: line,
    event: line,
  };
  expect(leaks("T5", changes)).toEqual([]);
  expect(leaks("T1", changes)).toEqual([`verbal_content: ${line}`]);
});

test("people are no leak, however long their labels", () => {
  const person = "Mary Jane Watson Parker";
  const changes = { mental_effect: { person, text: `${person} distrusts ${TEACHER} and ${NOOR}.` } };
  expect(leaks("T5", changes)).toEqual([]);
  expect(leaks("T4:mental_effect", changes)).toEqual([]);
});

test("Chinese is compared word by word", () => {
  const changes = {
    body_language: "她用力关上钢琴盖子。",
    event: "排练结束后她用力关上钢琴，大家都很安静。",
  };
  expect(leaks("T1", changes)).toEqual(["body_language: 她用力关上钢琴"]);
});

test("the fixed prose is never flagged: not for any label, nor when the answer repeats it", () => {
  fc.assert(
    fc.property(validChain, (values) => {
      for (const pair of blueprint.pairs(values, NO_CONTEXT)) {
        expect(blueprint.findLeaks(pair, pair.wording)).toEqual([]);
      }
    }),
    { ...SEEDED, numRuns: 100 },
  );
  const [{ wording }] = blueprint.pairs(FULL_CHAIN, NO_CONTEXT);
  const fine_description = `${wording.split("\n")[0]} Channels: facial expression, body language`;
  expect(leaks("T1", { fine_description })).toEqual([]);
});

import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { chainWith, FULL_CHAIN, NO_CONTEXT, NOOR, SEEDED, TEACHER, validChain } from "@/testing/chains";
import type { Span, Values } from "../field";
import { renderQuestion } from "../pair";
import type { Json, PairContent } from "../protocol";
import { blueprint } from "./protocol";

const CHANNELS = ["facial_expression", "body_language", "vocal_cues", "verbal_content"];
const EFFECTS = ["mental_effect", "affective_effect", "physical_effect"];

function pairsOf(values: Values): Record<string, PairContent> {
  return Object.fromEntries(blueprint.pairs(values, NO_CONTEXT).map((pair) => [pair.key, pair]));
}

function contextOf(pair: PairContent): string[] {
  return pair.wording.split("\n").slice(2);
}

function prefixed(prefix: string, object: object): object {
  return Object.fromEntries(Object.entries(object).map(([key, value]) => [`${prefix}.${key}`, value]));
}

describe("the pairs of a full chain", () => {
  const pairs = pairsOf(FULL_CHAIN);
  const rated = { coarse_category: ["Anger", "Sadness"], polarity: "Negative", intensity: "High" };
  const nuanced = { ...rated, fine_description: "Bitter and wounded." };
  const shown = {
    facial_expression: "A tight smile.",
    body_language: "Grips the edge of the stool.",
    vocal_cues: "Clipped and quick.",
    verbal_content: 'Says "I don\'t mind at all."',
  };
  const pathway = {
    tactic_type: "Substitution",
    goal: "To keep her place in the class.",
    target_affect_state: "Happiness",
  };
  const regulation = { ...pathway, evidence: "Her knuckles whiten while she smiles." };
  const cause = {
    external_reality: "The teacher gives her solo to a younger pupil.",
    internal_driver: "She wanted her parents to hear her play.",
  };
  const opening = [`Subject: ${NOOR}`, "Time: 1:01–1:06"];

  test("are seven, in the order of the tasks", () => {
    expect(Object.keys(pairs)).toEqual(["T1", "T2", "T3", ...EFFECTS.map((key) => `T4:${key}`), "T5"]);
    for (const pair of Object.values(pairs)) expect(pair).toMatchObject({ start: 61.7, end: 65.2 });
  });

  test("T1 gives the scene and asks for state and manifestation", () => {
    expect(contextOf(pairs.T1)).toEqual([
      ...opening,
      "Setting: a rehearsal room",
      "Event: The programme for the concert is read out.",
      "Channels: facial expression, body language, vocal cues, verbal content",
    ]);
    expect(pairs.T1.known).toEqual({ subject: NOOR });
    expect(pairs.T1.answer).toEqual({
      subject: NOOR,
      affective_state: { object: TEACHER, ...nuanced },
      affective_manifestation: shown,
    });
    expect(Object.keys(pairs.T1.labels)).toEqual(["coarse_category", "polarity", "intensity"]);
    expect(pairs.T1.labels.intensity).toEqual(["None", "Low", "Medium", "High"]);
  });

  test("T2 gives the source category alone and asks for the regulation", () => {
    expect(contextOf(pairs.T2)).toEqual(opening);
    expect(pairs.T2.known).toEqual({
      source_subject: NOOR,
      "affective_state.object": TEACHER,
      "affective_state.coarse_category": "Anger",
      "affective_state.intensity": "High",
    });
    expect(pairs.T2.answer).toEqual({ subject: NOOR, regulation_pathway: regulation });
  });

  test("T3 gives the affect without its nuance and asks for the cause", () => {
    expect(contextOf(pairs.T3)).toEqual([...opening, "Feeling: Anger, Sadness", `Directed at: ${TEACHER}`]);
    expect(pairs.T3.known).toEqual({
      source_subject: NOOR,
      ...prefixed("affective_state", { object: TEACHER, ...rated }),
      ...prefixed("affective_manifestation", shown),
      ...prefixed("regulation_pathway", regulation),
    });
    expect(pairs.T3.answer).toEqual({ subject: NOOR, affective_cause: cause });
    expect(pairs.T3.labels).toEqual({});
  });

  test("T4 gives the whole affect and asks for one effect", () => {
    const pair = pairs["T4:physical_effect"];
    expect(contextOf(pair)).toEqual([
      ...opening,
      `Directed at: ${TEACHER}`,
      "Channel: physical (what the recipient does)",
      `Recipient: ${NOOR}`,
    ]);
    expect(pair.known).toEqual({
      source_subject: NOOR,
      ...prefixed("source_affective_state", { object: TEACHER, ...nuanced }),
      ...prefixed("source_affective_manifestation", shown),
      ...prefixed("source_regulation_pathway", regulation),
      effect_type: "physical_effect",
      effect_recipient: NOOR,
    });
    const physical_effect = "She shuts the piano lid and walks out.";
    expect(pair.answer).toEqual({ subject: NOOR, object: TEACHER, physical_effect });
    expect(pair.askedFields).toEqual(["physical_effect"]);
  });

  test("T5 quotes the anchor's line and asks for the whole chain", () => {
    const focal_anchor = `1:01–1:06, ${NOOR} says "Of course, I don't mind at all."`;
    expect(contextOf(pairs.T5)).toEqual([
      `Subject: ${NOOR}`,
      `Directed at: ${TEACHER}`,
      "Setting: a rehearsal room",
      `Anchor: ${focal_anchor}`,
      `Mental effect on: ${TEACHER}`,
      `Affective effect on: ${TEACHER}`,
      `Physical effect on: ${NOOR}`,
    ]);
    expect(pairs.T5.known).toEqual({ subject: NOOR, affect_object: TEACHER, focal_anchor });
    expect(pairs.T5.answer).toEqual({
      "1_condition": { subject: NOOR, causal_analysis: cause },
      "2_affect": {
        affective_state: nuanced,
        affective_manifestation: shown,
        regulation_pathway: { ...pathway, source_affect_state: "Anger" },
      },
      "3_effect": {
        mental_effect: "He thinks the matter is settled.",
        affective_effect: "He is relieved.",
        physical_effect: "She shuts the piano lid and walks out.",
      },
    });
  });
});

test.each([
  [["polarity"], "T2"],
  [CHANNELS, "T2"],
  [CHANNELS.slice(1), "T1 T2 T3 T4 T4 T4 T5"],
  [["intensity"], ""],
  [["tactic_type"], "T1 T3 T4 T4 T4 T5"],
  [["external_reality"], "T1 T2 T4 T4 T4"],
  [["object"], "T1 T2 T3 T4 T4 T4"],
  [EFFECTS, "T1 T2 T3"],
  [EFFECTS.slice(1), "T1 T2 T3 T4 T5"],
])("without %j a chain yields %j", (keys, tasks) => {
  const values = chainWith(Object.fromEntries(keys.map((key) => [key, undefined])));
  expect(
    Object.values(pairsOf(values))
      .map(({ task }) => task)
      .join(" "),
  ).toBe(tasks);
});

test("T2's question is the same for a bare tactic None as for a full regulation", () => {
  const { T2 } = pairsOf(
    chainWith({ tactic_type: "None", target_affect_state: "Anger", goal: undefined, evidence: undefined }),
  );
  expect(renderQuestion(T2)).toBe(renderQuestion(pairsOf(FULL_CHAIN).T2));
  expect(T2.answer.regulation_pathway).toEqual({ tactic_type: "None", target_affect_state: "Anger" });
});

test("a renamed person appears under the new label everywhere", () => {
  const pairs = blueprint.pairs(FULL_CHAIN, { ...NO_CONTEXT, roster: [{ id: NOOR, label: "[Soloist]" }] });
  expect(JSON.stringify(pairs)).toBe(
    JSON.stringify(blueprint.pairs(FULL_CHAIN, NO_CONTEXT)).replaceAll(NOOR, "[Soloist]"),
  );
});

test("a question names the answer language unless it is English", () => {
  const [pair] = blueprint.pairs(FULL_CHAIN, { settings: { answerLanguage: "zh", switchedOn: [] } });
  expect(pair.wording).toContain("Write free text in Chinese.");
  expect(pairsOf(FULL_CHAIN).T1.wording).not.toContain("Write free text");
});

describe("over random chains", () => {
  const AFFECT = ["subject", "object", ...CHANNELS, "goal", "evidence"];

  function textsAllowedIn({ task, key }: PairContent, values: Values): string[] {
    const spoken = (values.anchor as Span).kind === "utterance" ? ["anchor.speaker", "anchor.text"] : [];
    return {
      T1: ["subject", "environment", "event"],
      T2: ["subject", "object"],
      T3: AFFECT,
      T4: [...AFFECT, "fine_description", `${key.slice("T4:".length)}.person`],
      T5: ["subject", "object", "environment", ...spoken, ...EFFECTS.map((effect) => `${effect}.person`)],
    }[task]!;
  }

  function shapeOf(value: Json): Json {
    if (Array.isArray(value)) return [];
    if (typeof value !== "object" || value === null) return typeof value;
    return Object.fromEntries(Object.entries(value).map(([key, inner]) => [key, shapeOf(inner)]));
  }

  test("the chains cover every task", () => {
    const tasks = fc.sample(validChain, SEEDED).flatMap((values) => Object.keys(pairsOf(values)));
    expect(new Set(tasks).size).toBe(7);
  });

  test("no question holds a text or a person that its task must hide", () => {
    fc.assert(
      fc.property(validChain, (values) => {
        for (const pair of Object.values(pairsOf(values))) {
          const held = Array.from(renderQuestion(pair).matchAll(/‹(.*?)›/g), ([, key]) => key);
          expect(held).toContain("subject");
          expect(textsAllowedIn(pair, values)).toEqual(expect.arrayContaining(held));
        }
      }),
      SEEDED,
    );
  });

  test("no question changes with a label that its task must hide", () => {
    const PATHWAY = ["tactic_type", "source_affect_state", "target_affect_state"];
    const LABELS = ["coarse_category", "polarity", "intensity", ...PATHWAY];
    let compared = 0;
    fc.assert(
      fc.property(validChain, validChain, (values, donor) => {
        if (LABELS.some((key) => values[key] === undefined || donor[key] === undefined)) return;
        const before = pairsOf(values);
        const relabelled = pairsOf({
          ...values,
          ...Object.fromEntries(LABELS.map((key) => [key, donor[key]])),
        });
        for (const key of ["T1", "T5"].filter((task) => task in before)) {
          expect(renderQuestion(relabelled[key])).toBe(renderQuestion(before[key]));
        }
        const felt = values.source_affect_state as string;
        const { T2 } = pairsOf({
          ...values,
          coarse_category: [...new Set([...(donor.coarse_category as string[]), felt])],
          polarity: donor.polarity,
          tactic_type: "None",
          target_affect_state: felt,
        });
        expect(renderQuestion(T2)).toBe(renderQuestion(before.T2));
        compared++;
      }),
      SEEDED,
    );
    expect(compared).toBeGreaterThan(30);
  });

  test("an answer has the shape of its template, less T2's unannotated fields", () => {
    fc.assert(
      fc.property(validChain, (values) => {
        for (const { task, answer, answerTemplate } of Object.values(pairsOf(values))) {
          if (task === "T2") expect(shapeOf(answerTemplate)).toMatchObject(shapeOf(answer) as object);
          else expect(shapeOf(answerTemplate)).toEqual(shapeOf(answer));
        }
      }),
      SEEDED,
    );
  });
});

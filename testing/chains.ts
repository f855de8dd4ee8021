import fc from "fast-check";
import { ALL_FIELDS } from "@/lib/protocols/blueprint/fields";
import { allowedTactics } from "@/lib/protocols/blueprint/tactic";
import { CATEGORIES } from "@/lib/protocols/blueprint/vocabulary";
import type { Field, FieldValue, Values } from "@/lib/protocols/field";
import { DEFAULT_SETTINGS, type EpisodeContext } from "@/lib/protocols/protocol";

export const SEEDED = { seed: 20261225, numRuns: 300 };
export const NO_CONTEXT: EpisodeContext = { settings: DEFAULT_SETTINGS };

export const NOOR = "[Red Coat-Pianist(Noor)]";
export const TEACHER = "[Grey Beard-Teacher]";

/** A made-up chain with every usual field filled and no rule broken. */
export const FULL_CHAIN: Values = {
  subject: NOOR,
  anchor: {
    start: 61.7,
    end: 65.2,
    kind: "utterance",
    speaker: NOOR,
    text: "Of course, I don't mind at all.",
  },
  environment: "a rehearsal room",
  characters: [NOOR, TEACHER],
  event: "The programme for the concert is read out.",
  external_reality: "The teacher gives her solo to a younger pupil.",
  internal_driver: "She wanted her parents to hear her play.",
  object: TEACHER,
  coarse_category: ["Anger", "Sadness"],
  fine_description: "Bitter and wounded.",
  polarity: "Negative",
  intensity: "High",
  facial_expression: "A tight smile.",
  body_language: "Grips the edge of the stool.",
  vocal_cues: "Clipped and quick.",
  verbal_content: 'Says "I don\'t mind at all."',
  source_affect_state: "Anger",
  target_affect_state: "Happiness",
  tactic_type: "Substitution",
  goal: "To keep her place in the class.",
  evidence: "Her knuckles whiten while she smiles.",
  mental_effect: { person: TEACHER, text: "He thinks the matter is settled." },
  affective_effect: { person: TEACHER, text: "He is relieved." },
  physical_effect: { person: NOOR, text: "She shuts the piano lid and walks out." },
};

/** The full chain with these changes; undefined empties a field. */
export function chainWith(changes: Values): Values {
  const entries = Object.entries({ ...FULL_CHAIN, ...changes });
  return Object.fromEntries(entries.filter(([, value]) => value !== undefined));
}

/** A text that tells which field it came from, wherever it turns up. */
function marker(key: string): string {
  return `‹${key}›`;
}

function markedValue(field: Field): fc.Arbitrary<FieldValue> {
  const label = fc.constantFrom(...("options" in field ? field.options.map(({ id }) => id) : [""]));
  switch (field.kind) {
    case "choice":
      return label;
    case "set":
      return fc.uniqueArray(label, { minLength: 1, maxLength: 3 });
    case "people":
      return fc.constant([marker(field.key)]);
    case "personText":
      return fc.constant({ person: marker(`${field.key}.person`), text: marker(field.key) });
    case "span":
      return fc.tuple(fc.nat(900), fc.nat(90), label).map(([start, length, kind]) => ({
        start: start / 10,
        end: (start + length) / 10,
        kind,
        speaker: marker("anchor.speaker"),
        text: marker("anchor.text"),
      }));
    default:
      return fc.constant(marker(field.key));
  }
}

/** Any fields with any labels, so that most break a rule. Texts and people are markers. */
export const anyChain: fc.Arbitrary<Values> = fc
  .record(
    Object.fromEntries(
      ALL_FIELDS.map((field) => [field.key, fc.option(markedValue(field), { nil: undefined, freq: 6 })]),
    ),
  )
  .map((values) => Object.fromEntries(Object.entries(values).filter(([, value]) => value !== undefined)));

/** Like `anyChain`, without errors. */
export const validChain: fc.Arbitrary<Values> = fc
  .tuple(anyChain, fc.nat(), fc.boolean())
  .filter(([values]) => values.subject !== undefined && values.anchor !== undefined)
  .map(([{ tactic_type, source_affect_state, target_affect_state, ...rest }, choice, genuine]) => {
    const felt = CATEGORIES.find((label) => (rest.coarse_category as string[] | undefined)?.includes(label));
    const shown = genuine ? felt : CATEGORIES.find((label) => label === target_affect_state);
    const tactics = felt && shown ? allowedTactics(felt, shown) : [];
    if (tactic_type === undefined || tactics.length === 0) return rest;
    const tactic = tactics[choice % tactics.length];
    return { ...rest, tactic_type: tactic, source_affect_state: felt, target_affect_state: shown };
  });

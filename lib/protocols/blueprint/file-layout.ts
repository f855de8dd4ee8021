import type { Field } from "../field";
import { ALL_FIELDS, CHANNELS, EFFECTS, STATE } from "./fields";
import { EFFECT_PARTS, SPAN_PARTS } from "./read-value";

/** The objects of a line by their dotted path, each with its keys in the order in which they are written. */
export const SECTIONS: ReadonlyMap<string, readonly string[]> = new Map<string, readonly string[]>([
  ["", ["chain_id", "clip", "anchor", "1_condition", "2_affect", "3_effect"]],
  ["anchor", SPAN_PARTS],
  ["1_condition", ["subject", "physical_condition", "mental_condition", "causal_analysis"]],
  ["1_condition.physical_condition", ["environment", "characters", "event"]],
  ["1_condition.mental_condition", ["belief", "desire", "intention"]],
  ["1_condition.causal_analysis", ["external_reality", "internal_driver"]],
  ["2_affect", ["affective_state", "affective_manifestation", "regulation_pathway"]],
  ["2_affect.affective_state", STATE],
  ["2_affect.affective_manifestation", CHANNELS],
  [
    "2_affect.regulation_pathway",
    ["tactic_type", "goal", "source_affect_state", "target_affect_state", "evidence"],
  ],
  ["3_effect", EFFECTS],
  ...EFFECTS.map((key) => [`3_effect.${key}`, EFFECT_PARTS] as const),
]);

export function pathTo(section: string, key: string): string {
  return section ? `${section}.${key}` : key;
}

export function keysOf(section: string): readonly string[] {
  return SECTIONS.get(section) ?? [];
}

export function fieldNamed(key: string): Field | undefined {
  return ALL_FIELDS.find((field) => field.key === key);
}

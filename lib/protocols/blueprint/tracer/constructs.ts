import { type Field, fieldsOf } from "@/lib/protocols/field";
import type { ProtocolSettings } from "@/lib/protocols/protocol";
import { CHANNELS, EFFECTS, form, STATE } from "../fields";

export const FIELDS_OF = {
  External: ["external_reality"],
  Internal: ["belief", "desire", "intention", "internal_driver"],
  State: STATE,
  Manifestation: CHANNELS,
  Regulation: ["evidence", "source_affect_state", "target_affect_state", "tactic_type", "goal"],
  Effect: EFFECTS,
  /** Those that a project added, which no table can list. */
  Added: [],
} as const;

export type Construct = keyof typeof FIELDS_OF;

export const CONDITION = ["External", "Internal"] as const;
export const AFFECT = ["State", "Manifestation", "Regulation"] as const;

/** A node that is still to be derived. Code names the nodes and fixes their order; the model fills them. */
export interface OpenNode {
  id: string;
  construct: Construct;
  fields: Field[];
  /** Of an effect, where the question names one. */
  recipient?: string;
}

/** In the order of the keys, without those that the project has not switched on. */
export function fieldsNamed(keys: readonly string[], settings: ProtocolSettings): Field[] {
  const fields = fieldsOf(form(settings));
  return keys.flatMap((key) => fields.filter((field) => field.key === key));
}

export interface WantedNode {
  construct: Construct;
  /** Where it is to conclude only some of the construct's fields. */
  keys?: readonly string[];
  recipient?: string;
}

export function wholeNodes(constructs: readonly Construct[]): WantedNode[] {
  return constructs.map((construct) => ({ construct }));
}

/** Numbers the nodes of all calls, on from those that are `given`. */
export function openNodes(
  rounds: readonly WantedNode[][],
  given: number,
  settings: ProtocolSettings,
): OpenNode[][] {
  let count = given;
  const open = ({ construct, keys = FIELDS_OF[construct], recipient }: WantedNode): OpenNode[] => {
    const fields = fieldsNamed(keys, settings);
    return fields.length > 0 ? [{ id: `n${++count}`, construct, fields, recipient }] : [];
  };
  return rounds.map((round) => round.flatMap(open)).filter((round) => round.length > 0);
}

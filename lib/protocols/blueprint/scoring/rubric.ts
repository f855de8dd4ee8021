import type { JsonObject } from "@/lib/protocols/protocol";
import type { FieldScore, ReferencePair } from "@/lib/protocols/scoring";
import { CHANNELS, EFFECTS, STATE } from "../fields";
import { fieldNamed } from "../file-layout";
import { type Task, TASKS } from "../tasks";
import { labelsIn, textIn } from "./answer-values";

/** A field's key, or parts that weigh the same. */
export type Rubric = string | readonly Rubric[];

const CAUSE = ["external_reality", "internal_driver"];
const REGULATION = ["tactic_type", "source_affect_state", "target_affect_state", "goal", "evidence"];
const STATE_WITHOUT_OBJECT = STATE.filter((key) => key !== "object");

export const SCORED_FIELDS: readonly string[] = [...CAUSE, ...STATE, ...CHANNELS, ...REGULATION, ...EFFECTS];

function regulationRubric(reference: JsonObject): Rubric {
  const [tactic] = labelsIn(reference, "tactic_type");
  if (tactic === "None") return "tactic_type";
  // Under the other tactics the target is the source, which the question gives.
  const hasOwnTarget = tactic === "Substitution" || tactic === "Fabrication";
  return ["tactic_type", ...(hasOwnTarget ? ["target_affect_state"] : []), "goal", "evidence"];
}

const RUBRICS: Readonly<Record<Task, (reference: JsonObject) => Rubric>> = {
  T1: () => [STATE, CHANNELS],
  T2: regulationRubric,
  T3: () => CAUSE,
  T4: () => EFFECTS,
  T5: () => [CAUSE, [STATE_WITHOUT_OBJECT, CHANNELS, REGULATION], EFFECTS],
};

export function isTask(task: string): task is Task {
  return TASKS.some(({ key }) => key === task);
}

export function rubricOf({ task, answer }: ReferencePair): Rubric {
  return isTask(task) ? RUBRICS[task](answer) : [];
}

function keysIn(rubric: Rubric): string[] {
  return typeof rubric === "string" ? [rubric] : rubric.flatMap(keysIn);
}

function kindOf(key: string): FieldScore["kind"] {
  const kind = fieldNamed(key)?.kind;
  if (kind === "choice") return "label";
  return kind === "set" ? "set" : "text";
}

export type AskedField = Pick<FieldScore, "field" | "kind" | "reference">;

export function valuesIn(object: JsonObject, field: string, pair: ReferencePair): string[] {
  return kindOf(field) === "text" ? [textIn(object, field)].filter(Boolean) : labelsIn(object, field, pair);
}

/** A leaderboard asks about one pair once for every model. */
const askedOf = new WeakMap<ReferencePair, AskedField[]>();

/** The fields of the rubric that the reference has. */
export function askedFields(pair: ReferencePair): AskedField[] {
  const asked =
    askedOf.get(pair) ??
    keysIn(rubricOf(pair))
      .map((field) => ({ field, kind: kindOf(field), reference: valuesIn(pair.answer, field, pair) }))
      .filter(({ reference }) => reference.length > 0);
  askedOf.set(pair, asked);
  return asked;
}

/** A part with no score is left out, so the others at its level share its weight. */
export function weigh(rubric: Rubric, scores: ReadonlyMap<string, number>): number | undefined {
  if (typeof rubric === "string") return scores.get(rubric);
  const parts = rubric.map((part) => weigh(part, scores)).filter((score) => score !== undefined);
  return parts.length === 0 ? undefined : parts.reduce((sum, score) => sum + score) / parts.length;
}

import type { Breakdown, ReferencePair, Scoring } from "@/lib/protocols/scoring";
import { EFFECTS } from "../fields";
import { fieldNamed } from "../file-layout";
import { cited } from "../finding";
import { TASKS } from "../tasks";
import { vocabularyOf, vocabularyOver } from "./answer-values";
import { judge } from "./judge";
import { majorityAnswers } from "./majority";
import { readAnswer } from "./read-answer";
import { askedFields, isTask, SCORED_FIELDS } from "./rubric";
import { scoreItem, textsToRate } from "./score-item";

const CONFUSABLE = ["coarse_category", "intensity", "polarity", "tactic_type"];

function labelOf(key: string): string {
  return fieldNamed(key)?.label ?? key;
}

function partsOf(fields: readonly string[], counts: (pair: ReferencePair) => boolean): Breakdown["parts"] {
  return fields.map((field) => ({ label: labelOf(field), field, counts }));
}

function isOtherDirected({ known }: ReferencePair): boolean {
  return known?.effect_recipient !== undefined && known.effect_recipient !== known.source_subject;
}

const BREAKDOWNS: readonly Breakdown[] = [
  {
    title: "External against Internal",
    help: "The two causes in T3: the event that can be seen, and why it matters to the subject.",
    parts: partsOf(["external_reality", "internal_driver"], ({ task }) => task === "T3"),
  },
  {
    title: "Effect channels",
    help: "T4, by what the recipient comes to believe, to feel or to do.",
    parts: partsOf(EFFECTS, ({ task }) => task === "T4"),
  },
  {
    title: "Effects on others",
    help: "T4 without the pairs in which the subject is the recipient.",
    parts: partsOf(EFFECTS, (pair) => pair.task === "T4" && isOtherDirected(pair)),
  },
];

function faultIn(pair: ReferencePair): string | undefined {
  if (!isTask(pair.task)) {
    return `The task ${cited(pair.task)} is not one of ${TASKS.map(({ key }) => key).join(", ")}.`;
  }
  const asked = askedFields(pair);
  if (asked.length === 0) return `The reference answer has none of the fields that ${pair.task} asks for.`;
  for (const { field, kind, reference } of asked) {
    if (kind === "text") continue;
    const unknown = reference.find((label) => !vocabularyOf(field, pair).includes(label));
    if (unknown) return `The reference's ${field}, ${cited(unknown)}, is not one of its labels.`;
    if (kind === "label" && reference.length > 1) return `The reference's ${field} has more than one label.`;
  }
  return undefined;
}

function fieldsFor(pairs: readonly ReferencePair[]): Scoring["fields"] {
  return SCORED_FIELDS.map((key) => ({
    key,
    label: labelOf(key),
    ...(CONFUSABLE.includes(key) && { confusable: vocabularyOver(key, pairs) }),
  }));
}

/** TRACE-Score (Li et al. 2026, arXiv 2610.11410, section 4.3). */
export const blueprintScoring: Scoring = {
  scoreName: "TRACE-Score",
  tasks: TASKS,
  fields: fieldsFor([]),
  fieldsFor,
  breakdowns: BREAKDOWNS,
  faultIn,
  readAnswer,
  textsToRate,
  judge,
  scoreItem,
  majorityAnswers,
};

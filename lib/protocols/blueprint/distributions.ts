import { type Distribution, factOf, type Mark } from "../distribution";
import type { Values } from "../field";
import { asList, asPersonText, asText } from "../value";
import { annotatedEffects, type Effect, TASKS } from "./tasks";
import { CATEGORIES, INTENSITIES, POLARITIES, TACTICS } from "./vocabulary";

export const ITEM_FACTS = ["scene", "relationship"] as const;

const SCENES = ["Home", "Outdoor", "Office", "Institutional", "School", "Restaurant", "Medical", "Leisure"];
const RELATIONSHIPS = ["Romantic", "Authority", "Professional", "Family", "Friends", "Strangers"];
const TASK_LABELS = new Map<string, string>(TASKS.map(({ key, name }) => [key, `${key} ${name}`]));
const CAUSES = { both: "External and internal", external: "External only", internal: "Internal only" };
const EFFECT_LABELS: Record<Effect, string> = {
  mental_effect: "Mental",
  affective_effect: "Affective",
  physical_effect: "Physical",
};

function marksOf(label: string | null | undefined, series?: string): Mark[] {
  return label ? [{ label, series }] : [];
}

function ofChoice(field: string, key: string, heading: string, labels: readonly string[]): Distribution {
  return {
    of: "episode",
    key,
    title: heading,
    labelHeading: heading,
    fields: [field],
    labels,
    series: ["Chains"],
    noneKnown: `No verified chain has its ${heading.toLowerCase()} annotated.`,
    marks: (values) => marksOf(asText(values[field])),
  };
}

function ofFact(fact: (typeof ITEM_FACTS)[number], heading: string, labels: readonly string[]): Distribution {
  return {
    of: "item",
    key: `${fact}s`,
    title: `${heading}s`,
    labelHeading: heading,
    labels,
    series: ["Clips"],
    noneKnown: `No clip's ${fact} is known. It is read from "${fact}" in a clip's metadata.`,
    marks: (metadata) => marksOf(factOf(metadata, fact)),
  };
}

function causeOf({ external_reality: external, internal_driver: internal }: Values): string | undefined {
  if (external === undefined) return internal === undefined ? undefined : CAUSES.internal;
  return internal === undefined ? CAUSES.external : CAUSES.both;
}

/** Those by which TRACE describes its benchmark. */
export const DISTRIBUTIONS: readonly Distribution[] = [
  {
    of: "pair",
    key: "tasks",
    title: "Tasks",
    labelHeading: "Task",
    labels: [...TASK_LABELS.values()],
    series: ["Approved", "To validate"],
    noneKnown: "No pair belongs to a task.",
    marks: ({ key, isApproved }) =>
      marksOf(TASK_LABELS.get(key.split(":")[0] ?? ""), isApproved ? "Approved" : "To validate"),
  },
  {
    of: "episode",
    key: "categories",
    title: "Categories",
    labelHeading: "Category",
    fields: ["coarse_category"],
    labels: CATEGORIES,
    series: ["Main", "Further"],
    noneKnown: "No verified chain has a category.",
    marks: (values) =>
      asList(values.coarse_category).map((label, at) => ({ label, series: at === 0 ? "Main" : "Further" })),
  },
  ofChoice("polarity", "polarity", "Polarity", POLARITIES),
  ofChoice("intensity", "intensity", "Intensity", INTENSITIES),
  ofChoice("tactic_type", "tactics", "Regulation tactic", TACTICS),
  {
    of: "episode",
    key: "causes",
    title: "Cause structure",
    labelHeading: "Cause",
    fields: ["external_reality", "internal_driver"],
    labels: Object.values(CAUSES),
    series: ["Chains"],
    noneKnown: "No verified chain has a cause.",
    marks: (values) => marksOf(causeOf(values)),
  },
  {
    of: "episode",
    key: "effects",
    title: "Effects",
    labelHeading: "Effect",
    fields: Object.keys(EFFECT_LABELS),
    labels: Object.values(EFFECT_LABELS),
    series: ["On the subject", "On someone else"],
    noneKnown: "No verified chain has an effect.",
    marks: (values) =>
      annotatedEffects(values).map((key) => ({
        label: EFFECT_LABELS[key],
        series: asPersonText(values[key])?.person === values.subject ? "On the subject" : "On someone else",
      })),
  },
  ofFact("scene", "Scene", SCENES),
  ofFact("relationship", "Relationship", RELATIONSHIPS),
];

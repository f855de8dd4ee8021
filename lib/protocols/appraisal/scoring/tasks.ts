import { DIMENSIONS, groupsKey, levelKey, RATINGS } from "../vocabulary";

/** The benchmark's names for the steps of the chain: its folders of predictions, and the keys of its scores. */
export const TASKS = [
  "appraisals",
  "positive-level",
  "negative-level",
  "positive-labels",
  "negative-labels",
  "core-appraisals",
] as const;

export type Task = (typeof TASKS)[number];

export const TASK_NAMES: Readonly<Record<Task, string>> = {
  appraisals: "Ratings",
  "positive-level": "Positive level",
  "negative-level": "Negative level",
  "positive-labels": "Positive emotions",
  "negative-labels": "Negative emotions",
  "core-appraisals": "Reasoning",
};

/** The keys of the fields that each task asks for. */
export const TASK_FIELDS: Readonly<Record<Task, readonly string[]>> = {
  appraisals: RATINGS.map(({ key }) => key),
  "positive-level": [levelKey("positive")],
  "negative-level": [levelKey("negative")],
  "positive-labels": [groupsKey("positive")],
  "negative-labels": [groupsKey("negative")],
  "core-appraisals": DIMENSIONS,
};

/** All run from 0 to 1, and higher is better for all but the RMSE. */
export const MEASURE_NAMES = {
  rmse: "RMSE",
  accuracy: "Accuracy",
  example_f1: "Example F1",
  micro_f1: "Micro F1",
  macro_f1: "Macro F1",
  bleu: "BLEU-4",
  rouge_1: "ROUGE-1",
  rouge_2: "ROUGE-2",
  rouge_l: "ROUGE-L",
} as const;

export type Measure = keyof typeof MEASURE_NAMES;

/** A task's figures, in the order in which they are shown. */
export function measuresIn<Figure>(figures: Partial<Record<Measure, Figure>>): [Measure, Figure][] {
  return Object.entries(figures) as [Measure, Figure][];
}

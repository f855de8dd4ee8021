import type { Values } from "@/lib/protocols/field";
import type { StudyRecord } from "@/lib/protocols/study";
import { asText } from "@/lib/protocols/value";

/** An answer, an observer's or a model's, beside the author's on the same narrative. Either may lack any field. */
export interface Comparison {
  author: Values;
  answer: Values;
}

export interface NarrativeRecords {
  author?: StudyRecord;
  observers: StudyRecord[];
}

/** The point chosen on a scale. */
export function pointOf(values: Values, key: string): number | undefined {
  const id = asText(values[key]);
  return id === undefined ? undefined : Number(id);
}

/** By the narrative's key. */
export function recordsByNarrative(records: readonly StudyRecord[]): Map<string, NarrativeRecords> {
  const narratives = new Map<string, NarrativeRecords>();
  for (const record of records) {
    const narrative = narratives.get(record.item) ?? { observers: [] };
    narratives.set(record.item, narrative);
    if (record.isAuthor) narrative.author = record;
    else narrative.observers.push(record);
  }
  return narratives;
}

/** The human baseline: every observer against the author, a list for each narrative that has both. */
export function observerComparisons(records: readonly StudyRecord[]): Comparison[][] {
  return [...recordsByNarrative(records).values()].flatMap(({ author, observers }) =>
    author && observers.length > 0
      ? [observers.map(({ values }) => ({ author: author.values, answer: values }))]
      : [],
  );
}

/** Every author against what was predicted for the narrative, by its key. One without a prediction counts too. */
export function predictionComparisons(
  records: readonly Pick<StudyRecord, "item" | "isAuthor" | "values">[],
  predictions: ReadonlyMap<string, Values>,
): Comparison[][] {
  return records
    .filter(({ isAuthor }) => isAuthor)
    .map(({ item, values }) => [{ author: values, answer: predictions.get(item) ?? {} }]);
}

import type { Values } from "@/lib/protocols/field";
import type { StudyData, StudyRecord } from "@/lib/protocols/study";
import { recordsByNarrative } from "../scoring/comparison";
import type { Wording } from "../wording";

export interface Voice {
  rater: string;
  values: Values;
  modelLabelled: boolean;
  isFlagged: boolean;
}

export interface NarrativeReport {
  wording: Wording;
  author: Voice | null;
  observers: Voice[];
}

function voiceOf({ rater, values, modelLabelled, flags }: StudyRecord): Voice {
  return { rater, values, modelLabelled, isFlagged: flags.length > 0 };
}

/** The author's answers and each observer's, on the one narrative that the query's `itemId` leaves in the data. */
export function narrativeReport({ items, records, settings }: StudyData): NarrativeReport | undefined {
  const [item, another] = items;
  if (!item || another) return undefined;
  const { author, observers = [] } = recordsByNarrative(records).get(item.key) ?? {};
  return {
    wording: settings.wording ?? {},
    author: author ? voiceOf(author) : null,
    observers: observers.map(voiceOf),
  };
}

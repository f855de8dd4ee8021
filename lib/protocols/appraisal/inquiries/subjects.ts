import type { InquiryAnswers, InquiryResult } from "@/lib/protocols/inquiry";
import type { StudyRecord } from "@/lib/protocols/study";
import { type NarrativeRecords, recordsByNarrative } from "../scoring/comparison";
import { unreadIn } from "./replies";

export interface Answered extends NarrativeRecords {
  key: string;
  answers: InquiryAnswers;
}

/** What every report says of an inquiry. */
export interface Replies {
  id: string;
  model: string;
  replies: number;
  /** Of those, how many could not be read. */
  unread: number;
  /** A few of them. */
  examples: string[];
}

const EXAMPLES = 3;

/** Of the records on one narrative. */
export function ratersOf(records: readonly StudyRecord[]): NarrativeRecords {
  const [raters = { observers: [] }] = recordsByNarrative(records).values();
  return raters;
}

/** The narratives that have records and that the model has answered on, in the records' order. */
export function answeredBy(inquiry: InquiryResult, records: readonly StudyRecord[]): Answered[] {
  const byKey = new Map(Object.entries(inquiry.answers));
  return [...recordsByNarrative(records)].flatMap(([key, raters]) => {
    const answers = byKey.get(key);
    return answers ? { ...raters, key, answers } : [];
  });
}

export function repliesOf({ id, model, answers }: InquiryResult): Replies {
  const sheets = Object.values(answers).filter((sheet) => sheet !== undefined);
  const unread = sheets.flatMap(unreadIn);
  const replies = sheets.reduce((count, sheet) => count + Object.keys(sheet).length, 0);
  return { id, model, replies, unread: unread.length, examples: [...new Set(unread)].slice(0, EXAMPLES) };
}

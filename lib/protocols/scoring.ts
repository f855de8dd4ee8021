import type { z } from "zod";
import { blueprintScoring } from "./blueprint/scoring/scoring";
import { partOf } from "./parts";
import type { JsonObject, Protocol } from "./protocol";

/** What scoring reads of an exported QA line. */
export interface ReferencePair {
  task: string;
  /** Only its list of allowed labels is read. Without one, the labels are the protocol's own. */
  question?: string;
  known?: JsonObject;
  /** The reference. */
  answer: JsonObject;
}

/** A text of an answer that only a judge can score. */
export interface TextToRate {
  field: string;
  reference: string;
  answer: string;
  /** How many times it is to be rated. */
  ratings: number;
}

/** Both from 0 to 1. */
export interface TextRating {
  adequacy: number;
  redundancy: number;
}

export interface FieldRating extends TextRating {
  field: string;
}

export interface FieldScore {
  field: string;
  /** A label is matched, a set of labels is scored by F1, and a text is rated. */
  kind: "label" | "set" | "text";
  /** Labels as the vocabulary spells them, the main one first; or the one text. */
  reference: string[];
  /** Empty where the answer leaves the field out. */
  answer: string[];
  /** From 0 to 1. Null for a text that nobody has rated. */
  score: number | null;
  /** How many of the ratings that are due it still lacks. */
  ratingsShort: number;
}

export interface ItemScore {
  /** From 0 to 1. Null while a text has no rating, and where no field counts. */
  score: number | null;
  /** The fields that count. */
  fields: FieldScore[];
}

/** In place of ratings, where there is no judge: texts are left out, as if the reference had none. */
export type LabelsAlone = "labels alone";

export interface Judge {
  /** Stored with every rating. Any change to the prompt or the schema needs a new one. */
  promptVersion: string;
  /** `pass` counts a text's ratings from 0. Each has a prompt of its own, so no stored reply serves as two. */
  prompt(pair: ReferencePair, text: TextToRate, pass: number): { system: string; user: string };
  /** Every key required and no unions, which is what all providers accept. */
  replySchema: z.ZodType;
  readReply(reply: unknown): { value: TextRating & { reason: string } } | { fault: string };
}

/** Mean field scores that are worth reading side by side. */
export interface Breakdown {
  title: string;
  help: string;
  parts: readonly { label: string; field: string; counts(pair: ReferencePair): boolean }[];
}

/** HOW answers to a protocol's pairs are scored. Pure. */
export interface Scoring {
  /** Of the mean over all tasks, with texts rated. */
  scoreName: string;
  tasks: readonly { key: string; name: string }[];
  /** Every field that can be scored, in the order of a report. `confusable` lists a label field's labels. */
  fields: readonly { key: string; label: string; confusable?: readonly string[] }[];
  /** `fields`, with the labels that these pairs allow. */
  fieldsFor?(pairs: readonly ReferencePair[]): Scoring["fields"];
  breakdowns: readonly Breakdown[];
  /** Why no answer to this pair could be scored. The functions below expect a pair without a fault. */
  faultIn(pair: ReferencePair): string | undefined;
  /** `raw` is an object, or a model's own text. Null where it is unparsed. */
  readAnswer(pair: ReferencePair, raw: unknown): JsonObject | null;
  textsToRate(pair: ReferencePair, answer: JsonObject | null): TextToRate[];
  judge: Judge;
  scoreItem(
    pair: ReferencePair,
    answer: JsonObject | null,
    ratings: readonly FieldRating[] | LabelsAlone,
  ): ItemScore;
  /** By task: the commonest label of each label field among these references, and no text. */
  majorityAnswers(pairs: readonly ReferencePair[]): Map<string, JsonObject>;
}

const SCORINGS: Readonly<Record<string, Scoring>> = { blueprint: blueprintScoring };

export function scoringOf(protocol: Pick<Protocol, "id">): Scoring {
  return partOf(SCORINGS, protocol, "QA pairs to score");
}

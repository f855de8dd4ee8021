import type { z } from "zod";
import type { Json, JsonObject } from "./protocol";
import type { StudyData, StudyItem, StudyRecord, StudySetup } from "./study";

/* An inquiry puts one model through one of a study's sets of questions, item by item. */

/** By the question's key: what came of it for one item. */
export type InquiryAnswers = Readonly<Partial<Record<string, Json>>>;

export interface InquiryResult {
  id: string;
  kind: string;
  /** The model's name as it was then. */
  model: string;
  options: JsonObject;
  /** Set where the model got videos as frames, and so heard nothing. */
  withoutSound?: boolean;
  /** By the item's key. An item is here once all its questions were put; one whose call failed has no answer. */
  answers: Readonly<Partial<Record<string, InquiryAnswers>>>;
}

interface Call {
  /** Unique within the item. Two questions with the same words and different keys are sampled apart. */
  key: string;
  system: string;
  user: string;
  /** Where the provider allows one. */
  temperature?: number;
  /** The item's video goes with it: whole and with sound where the provider takes video, else as frames. */
  video?: { fps: number };
  /** For the estimate alone: an answer of the usual length, from which the questions that follow are counted too. */
  typical?: Json;
}

export type InquiryQuestion =
  /** A reply that `read` cannot use is asked for again, with its fault named. */
  | (Call & { schema: z.ZodType; read(reply: unknown): { value: Json } | { fault: string } })
  /** The model is being measured, so it is never corrected. */
  | (Call & { take(reply: string): Json })
  /** Answered by ffmpeg: the share of the sound track that is silent, or null where there is no track. */
  | { key: string; measure: "silence" };

export interface InquirySubject extends StudySetup {
  item: StudyItem;
  /** Those on this item. */
  records: readonly StudyRecord[];
  options: JsonObject;
  /** This inquiry's so far. */
  answers: InquiryAnswers;
}

/** Something that a lead chooses when starting an inquiry. Unless they do, it is the first choice, or `usual`. */
export type InquiryOption = { key: string; label: string; help: string } & (
  | { choices: readonly { id: string; label: string }[] }
  | { min: number; max: number; step: number; usual: number }
);

export interface InquiryFigure {
  /** Its name in JSON. */
  key: string;
  label: string;
  value: number | null;
}

export interface InquiryKind {
  key: string;
  name: string;
  about: string;
  options?: readonly InquiryOption[];
  /** Stored with the inquiry. Any change to its prompts needs a new one. */
  promptVersion: string;
  /** The names of the materials that its questions read, where that is not all. A change to another keeps its answers. */
  materials?: readonly string[];
  /** Says which items it can be asked about, for where there are none: "narratives with an author's record". */
  needs: string;
  /** No rater's answers reach its prompts, so erasing a rater leaves its own answers be. */
  quotesNoRecord?: true;
  /** All that can be asked given the answers so far, answered or not. It is called again until none is new. */
  questions(subject: InquirySubject): InquiryQuestion[];
  /** Its main results, for `undertone inquire`. */
  figures?(data: StudyData, inquiry: InquiryResult): InquiryFigure[];
}

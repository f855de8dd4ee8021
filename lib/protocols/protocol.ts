import type { z } from "zod";
import type { Cue } from "@/lib/formats/cue";
import type { FieldValue, Form, Option, Person, Span, Values } from "./field";
import type { Variability, Variant } from "./variant/variant";
import type { Annotation } from "./verdict";

export type Json = string | number | boolean | null | Json[] | JsonObject;
export interface JsonObject {
  [key: string]: Json;
}

/** A project's choices about what is annotated. */
export interface ProtocolSettings {
  /** A BCP 47 tag: the language that answers are written in. */
  answerLanguage: string;
  /** The keys of the protocol's `switches` that are on. */
  switchedOn: readonly string[];
  /** The project's own words in place of the protocol's, under keys that the protocol chooses. Raters see these. */
  wording?: Readonly<Partial<Record<string, string>>>;
  variant?: Variant;
}

export const DEFAULT_SETTINGS: ProtocolSettings = { answerLanguage: "en", switchedOn: [] };

/** What is known around an episode. A file on its own has only settings; rules that need more are skipped. */
export interface EpisodeContext {
  settings: ProtocolSettings;
  duration?: number;
  roster?: readonly Person[];
  cues?: readonly Cue[];
  evidence?: Annotation["evidence"];
  /** The fields that still hold the draft of a model that was given no sound. */
  draftedWithoutSound?: readonly string[];
}

export interface Fix {
  /** The text of a button: "Use Suppression". */
  label: string;
  /** New values by field key; null empties the field. */
  changes: Readonly<Record<string, FieldValue | null>>;
}

/** A broken rule. An error stops the episode from being verified; a warning never does. */
export interface Finding {
  severity: "error" | "warning";
  code: string;
  /** The field to show it on; null for the episode as a whole. */
  field: string | null;
  message: string;
  fixes: readonly Fix[];
}

/** An episode at a glance, for tabs, lists and the timeline. Labels, not ids. */
export interface EpisodeSummary {
  person?: string;
  span?: Span;
  headline?: string;
}

/** What a template makes of one verified episode. */
export interface PairContent {
  /** Unique within the episode: `T1`, `T4:physical_effect`. */
  key: string;
  task: string;
  /** The prose of the question, its task and its context: the part that a validator may reword. */
  wording: string;
  /** Stretches of the wording that hold part of the answer by design, and so are no leak. */
  quoted: string[];
  /** The allowed labels of each asked field that has any. */
  labels: Record<string, string[]>;
  known: JsonObject;
  answerTemplate: JsonObject;
  answer: JsonObject;
  /** The keys of the fields that the answer is made of. */
  askedFields: string[];
  start: number;
  end: number;
}

/** Words in a question that give its answer away. */
export interface Leak {
  /** The key in `known` whose text holds them; null for the wording. */
  knownKey: string | null;
  /** UTF-16 offsets into that text. */
  start: number;
  end: number;
  /** The key of the field that is given away. */
  field: string;
}

/** One line of a file of episodes. */
export interface EpisodeRecord {
  id: string;
  clip: string;
  values: Values;
  /** Keys that the protocol does not know, by their dotted path. */
  metadata: JsonObject;
}

export interface DraftingInput {
  settings: ProtocolSettings;
  duration: number;
  /** When each of the frames that go with the prompt was taken. */
  frameTimes: readonly number[];
  cues: readonly Cue[];
}

export interface DraftedItem {
  roster: Person[];
  episodes: Values[];
}

export interface Drafting {
  /** Stored with every draft. Any change to the prompt or the schema needs a new one. */
  promptVersion: string;
  prompt(input: DraftingInput): { system: string; user: string };
  /** Every key required and no unions, which is what all providers accept. */
  replySchema(settings: ProtocolSettings): z.ZodType;
  /** `fault` says what is wrong with a reply that cannot be used, in words fit for the model and the lead. */
  readReply(reply: unknown, settings: ProtocolSettings): DraftedItem | { fault: string };
}

/** A value that is plainly wrong for its episode, to see whether people check their drafts. */
export interface Mistake {
  field: string;
  value: FieldValue;
}

/** The abilities of the pipeline that a protocol uses. */
export interface Procedure {
  medium: "video" | "text";
  /**
   * Whether drafts and people's answers are brought to one verified answer, which QA pairs are made of. Where they are
   * not, the project is a study: each rater fills in one empty form an item, and every record is kept.
   */
  isAdjudicated: boolean;
  /** A stage takes answers only once those before it are complete. */
  isInSteps: boolean;
  /** Raters get items in a shuffled order, and of each nothing but its content and its `brief`. */
  isConcealed: boolean;
  /** How many people a new project asks on each item. */
  peoplePerItem: number;
}

/** Something that a rater is told of an item. */
export interface Fact {
  label: string;
  text: string;
}

/** WHAT is annotated. Everything here is pure, and runs in the browser as on the server. */
export interface Protocol {
  id: string;
  version: number;
  name: string;
  /** One sentence, for choosing it. */
  about: string;
  /** What users call an item, and whoever annotates one. In lower case; the plural adds an s. */
  nouns: { item: string; rater: string };
  procedure: Procedure;
  /** All of an item's metadata that reaches a rater. */
  brief(metadata: JsonObject, settings: ProtocolSettings): Fact[];
  /** Parts of the form that a project may switch on. */
  switches: readonly { key: string; label: string; help: string }[];
  tasks: readonly { key: string; name: string }[];
  /** Only a protocol that has this can be given a variant. */
  variability?: Variability;
  form(settings: ProtocolSettings): Form;
  check(values: Values, context: EpisodeContext): Finding[];
  /** Where other fields leave a choice field only some of its options: those, in the words to offer them in. */
  narrow(
    fieldKey: string,
    values: Values,
    settings: ProtocolSettings,
  ): { lead: string; options: readonly Option[] } | undefined;
  /** The values that follow from a person's change to this field. */
  follow(fieldKey: string, values: Values, settings: ProtocolSettings): Fix["changes"];
  summarize(values: Values, context: EpisodeContext): EpisodeSummary;
  /** All that a blind annotator is shown of a draft. */
  blindDraft(values: Values): Values;
  /** `elsewhere` are episodes of other items, to borrow from. */
  mistakesFor(values: Values, elsewhere: readonly Values[], settings: ProtocolSettings): Mistake[];
  /** Nothing, where `check` finds an error. */
  pairs(values: Values, context: EpisodeContext): PairContent[];
  /** `wording` is the pair's own, or a validator's rewording of it. */
  findLeaks(pair: PairContent, wording: string): Leak[];
}

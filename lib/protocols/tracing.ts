import type { z } from "zod";
import type { Cue } from "@/lib/formats/cue";
import type { Values } from "./field";
import type { Prompt } from "./prompt-text";
import type { JsonObject } from "./protocol";
import type { Appraisal, Conclusion, FieldFlag, Observation } from "./reasoning";

/* Reasoning in stages, as TRACER does (Li et al. 2026, arXiv 2610.11410). A protocol words and reads each call. */

export const TRACER_STAGES = ["roster", "observe", "propose", "appraise", "derive"] as const;
export type TracerStage = (typeof TRACER_STAGES)[number];

/** A reply that can be used. With `flaws` it is worth asking for again, and they are said to the model. */
export interface Usable<T> {
  value: T;
  flaws: string[];
}

/** One call to a model, and how to read its reply. */
export interface Query<T> extends Prompt {
  /** Every key required and no unions, which is what all providers accept. */
  schema: z.ZodType;
  read(reply: unknown): Usable<T> | { fault: string };
}

/** What a call that looks at the clip is given. */
export interface Footage {
  duration: number;
  cues: readonly Cue[];
  picture: "frames" | "video" | "none";
}

/** All that the later stages know of a clip. */
export interface Scene {
  duration: number;
  cues: readonly Cue[];
  roster: readonly string[];
  observations: readonly Observation[];
}

/** Whose episode, and when. */
export interface Focus {
  person: string;
  start: number;
  end: number;
}

export interface Appraised {
  appraisals: Appraisal[];
  /** The ids of the observations in the group that holds the person's own behaviour. */
  behaviour: string[];
}

export interface Derivation {
  conclusions: Conclusion[];
  values: Values;
  /** The rules of citing that are still broken, each with the id of its conclusion. */
  faults: { id: string; message: string }[];
}

/** One episode to reason about. */
export interface Inquiry {
  focus: Focus;
  /** The others from whose position the person's behaviour is appraised too. */
  recipients: string[];
  /** What is known before anything is derived. */
  given: Derivation;
  /** A call each, which adds to the derivation. */
  rounds: ((scene: Scene, appraisals: readonly Appraisal[], soFar: Derivation) => Query<Derivation>)[];
}

/** A line of an exported QA file, without its answer. */
export interface AskedLine {
  task: string;
  question: string;
  known: JsonObject;
  answer_template: JsonObject;
  start?: number;
  end?: number;
}

export interface Tracing {
  /** Of the built-in prompts and their schemas. Any change to them needs a new one. */
  promptVersion: string;
  roster(footage: Footage): Query<string[]>;
  /** Who says and does what, as lines for `observe`. */
  attribute(footage: Footage, roster: readonly string[]): Query<string[]>;
  observe(footage: Footage, roster: readonly string[], attribution: readonly string[]): Query<Observation[]>;
  propose(scene: Scene): Query<Inquiry[]>;
  /** The rounds of an episode that `propose` finds, for estimating what they take. */
  draftRounds(focus: Focus): Inquiry["rounds"];
  appraise(scene: Scene, focus: Focus): Query<Appraised>;
  /** Adds the recipient's appraisals to those so far. */
  appraiseAs(recipient: string, scene: Scene, focus: Focus, soFar: Appraised): Query<Appraised>;
  flagsOf(derivation: Derivation, cues: readonly Cue[]): FieldFlag[];
  /** In an order that does not depend on that of the lines. */
  peopleNamedIn(lines: readonly AskedLine[]): string[];
  inquiryOf(line: AskedLine, roster: readonly string[], duration: number): Inquiry | { fault: string };
  /** The line's template, filled from the derivation. */
  answerOf(line: AskedLine, derivation: Derivation): JsonObject;
}

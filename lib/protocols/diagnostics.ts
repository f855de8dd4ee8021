import { blueprintDiagnostics } from "./blueprint/diagnostics/diagnostics";
import type { Arm, SupportVerdict, SurfaceVerdict } from "./diagnostic-verdicts";
import { partOf } from "./parts";
import type { JsonObject, Protocol } from "./protocol";
import type { Appraisal } from "./reasoning";
import type { AskedLine, Focus, Footage, Query } from "./tracing";

/* Checks on what a score leaves unsaid (Li et al. 2026, arXiv 2610.11410). A protocol words and reads each call. */

/** What an answer says that the clip shows: a whole field, or one statement out of it. */
export interface Claim {
  field: string;
  text: string;
}

export interface Judged<Verdict> {
  verdict: Verdict;
  reason: string;
}

/** No function here is told who answered, so the judge cannot be. */
export interface SupportCheck {
  /** Stored with the results. Any change to the prompts or their schemas needs a new one. */
  promptVersion: string;
  /** The asked fields that report what can be seen or heard. */
  claimsIn(line: AskedLine, answer: JsonObject): Claim[];
  /** At least one statement from each claim. */
  split(focus: Focus, claims: readonly Claim[]): Query<Claim[]>;
  verify(
    footage: Footage,
    focus: Focus,
    statements: readonly Claim[],
  ): Query<(Claim & Judged<SupportVerdict>)[]>;
}

/** A chain in which what is shown differs from what is felt, or an unregulated one as a control. */
export interface SurfaceCase {
  /** The pair that stands for the chain. */
  lineId: string;
  focus: Focus;
  felt: string;
  shown: string;
  isControl: boolean;
}

/** All that the describing model is told. It has no place for a reference answer. */
export interface Viewing {
  footage: Footage;
  moments: readonly Focus[];
  /** Only the arm `given_appraisals` is shown them. */
  appraisals: readonly Appraisal[];
}

export interface SurfaceCheck {
  promptVersion: string;
  /** Of one clip's lines; a chain is one case, however many pairs it has. */
  casesIn(
    lines: readonly (AskedLine & { id: string; answer: JsonObject })[],
    duration: number,
  ): SurfaceCase[];
  describe(arm: Arm, viewing: Viewing): Query<string>;
  judge(chain: SurfaceCase, description: string): Query<Judged<SurfaceVerdict>>;
}

export interface AnswerField {
  key: string;
  label: string;
  /** The template's own words, so that a person is told what a model is told. */
  hint: string;
  kind: "label" | "set" | "text";
  options: string[];
}

/** A question as a person is asked it. */
export interface AnswerForm {
  /** Without the parts that the known fields and the form's own fields show. */
  wording: string;
  known: JsonObject;
  fields: AnswerField[];
}

/** By the field's key: one text, one label, or several labels with the main one first. */
export type FormValues = Readonly<Record<string, readonly string[]>>;

/** Pure. */
export interface Diagnostics {
  /** Whom and what moment a question is about. Without times, that is the whole clip. */
  focusOf(line: AskedLine, duration: number): Focus;
  support: SupportCheck;
  surface: SurfaceCheck;
  formOf(line: AskedLine): AnswerForm;
  /** The line's template, filled in. */
  answerOf(line: AskedLine, values: FormValues): JsonObject;
  /** The judge's steps of adequacy, from 0 to 4. */
  ratingScale: readonly string[];
  /** What the judge is told that a field asks for. */
  meaningOf(field: string): string;
}

const DIAGNOSTICS: Readonly<Record<string, Diagnostics>> = { blueprint: blueprintDiagnostics };

export function diagnosticsOf(protocol: Pick<Protocol, "id">): Diagnostics {
  return partOf(DIAGNOSTICS, protocol, "diagnostics");
}

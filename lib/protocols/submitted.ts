import type { Answers } from "./answers";
import type { FieldValue, Values } from "./field";
import { type Annotation, type Verdict, verdictFor } from "./verdict";

/** `values` are those that the person vouched for, with their merges of people applied. */
export type SubmittedEpisode = Pick<Annotation, "id" | "rejection" | "verdicts" | "evidence"> & {
  values: Values;
};

/** A kept episode with these values, and the verdicts that would have given them. */
export function asSubmitted(id: string, draft: Values | null, values: Values): SubmittedEpisode {
  const verdicts: Record<string, Verdict> = {};
  for (const field of Object.keys({ ...draft, ...values })) {
    const verdict = verdictFor(draft?.[field], values[field]);
    if (verdict) verdicts[field] = verdict;
  }
  return { id, rejection: null, values, verdicts, evidence: {} };
}

/** The `answers` of a Submission. Where `unsuitable` is set, its episodes say nothing. */
export type SubmittedAnswers = Omit<Answers, "annotations"> & { episodes: SubmittedEpisode[] };

/** Where a verified value comes from. */
export interface Origin {
  /** Against the draft. A value written without a draft in sight is `added`. */
  verdict: "accepted" | "corrected" | "added";
  /** Everyone who gave this value. */
  userIds: string[];
  /** The lead who chose or wrote it in review. */
  adjudicatedBy?: string;
  /** Set where the value is a model's wording of `raw`. */
  polish?: { raw: FieldValue; model: string; acceptedBy: string };
}

/** The `origins` of a Resolution, by field. */
export type Origins = Partial<Record<string, Origin>>;

import type { Likeness } from "@/lib/platform/database/generated/client";
import type { Field } from "@/lib/protocols/field";
import { isProse } from "@/lib/protocols/prose";
import { type Estimate, estimateInTurns } from "@/lib/stats/bootstrap";
import { mostConfused } from "@/lib/stats/confusion";
import { fleissKappa } from "@/lib/stats/fleiss-kappa";
import { mean } from "@/lib/stats/mean";
import { rawAgreement } from "@/lib/stats/raw-agreement";
import { type Comparison, countThings, meetingsIn } from "./comparisons";
import { mapInTurns } from "./give-way";
import { JUDGE_PROMPT_VERSION } from "./judge-prompt";
import { textPairOf } from "./judgements";
import {
  alphaOf,
  confusionOf,
  isLabelField,
  isOrdered,
  kappaOf,
  type LabelField,
  mainLabels,
} from "./labels";
import { overlapOf } from "./overlap";
import type { Question } from "./questions";
import type { Study } from "./study";

/** Of a set, these are all about its first-listed label. */
export interface LabelFigures {
  /** Cohen's, over every two people's answers together. */
  kappa: Estimate;
  weights: "linear" | null;
  fleiss: Estimate;
  raw: Estimate;
  mostConfused: [string, string] | null;
}

export interface JudgeFigures {
  model: string;
  promptVersion: string;
  /** Pairs of texts. */
  ratings: Record<Likeness | "unrated", number>;
  /** The share of the rated pairs that say the same. */
  same: Estimate;
}

export interface FieldAgreement {
  key: string;
  label: string;
  /** What `estimate` is, in words: `α, ordinal`, `word overlap`. */
  measure: string;
  estimate: Estimate;
  /** The chains on which at least two people filled the field; clips, for whether a clip is suitable. */
  n: number;
  isProse: boolean;
  /** Even blind annotators start from the draft's value. */
  shownToBlind: boolean;
  labels: LabelFigures | null;
  /** Null until a judge has rated texts of this field. */
  judge: JudgeFigures | null;
}

const MEASURES: Readonly<Record<Field["kind"], string>> = {
  choice: "α, nominal",
  set: "α, MASI",
  text: "word overlap",
  personText: "word overlap",
  span: "overlap in time",
  person: "same person",
  people: "overlap of people",
};

export async function mainEstimate(
  { giveWay }: Study,
  field: Field,
  items: Comparison[][],
): Promise<Estimate> {
  if (isLabelField(field)) return estimateInTurns(alphaOf(field, items), giveWay);
  const overlaps = await mapInTurns(items, giveWay, (item) =>
    meetingsIn(item).map((meeting) => overlapOf(field, meeting)),
  );
  return estimateInTurns(mean(overlaps), giveWay);
}

async function labelFigures(
  { giveWay }: Study,
  field: LabelField,
  items: Comparison[][],
): Promise<LabelFigures> {
  const labels = mainLabels(items);
  const names = field.options.map(({ label }) => label);
  return {
    kappa: await estimateInTurns(kappaOf(field, items), giveWay),
    weights: isOrdered(field) ? "linear" : null,
    fleiss: await estimateInTurns(fleissKappa(labels), giveWay),
    raw: await estimateInTurns(rawAgreement(labels), giveWay),
    mostConfused: mostConfused(names, confusionOf(field, items)),
  };
}

async function judgeFigures(
  { judge, giveWay }: Study,
  field: Field,
  items: Comparison[][],
): Promise<JudgeFigures | null> {
  if (!judge || !isProse(field)) return null;
  const rated = await mapInTurns(items, giveWay, (item) =>
    meetingsIn(item).map((meeting) => judge.ratings.get(textPairOf(field, meeting).hash)),
  );
  const ratings = { same: 0, overlapping: 0, different: 0, unrated: 0 };
  for (const likeness of rated.flat()) ratings[likeness ?? "unrated"]++;

  const areSame = rated.map((item) =>
    item.flatMap((likeness) => (likeness ? Number(likeness === "same") : [])),
  );
  const same = await estimateInTurns(mean(areSame), giveWay);
  return same.value === null
    ? null
    : { model: judge.model, promptVersion: JUDGE_PROMPT_VERSION, ratings, same };
}

export async function figuresOf(
  study: Study,
  question: Question,
  items: Comparison[][],
): Promise<FieldAgreement> {
  const { field, shownToBlind } = question;
  return {
    key: field.key,
    label: field.label,
    measure: isOrdered(field) ? "α, ordinal" : MEASURES[field.kind],
    estimate: await mainEstimate(study, field, items),
    n: countThings(items),
    isProse: isProse(field),
    shownToBlind,
    labels: isLabelField(field) ? await labelFigures(study, field, items) : null,
    judge: await judgeFigures(study, field, items),
  };
}

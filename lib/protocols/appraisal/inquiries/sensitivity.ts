import type { Pair } from "@/lib/stats/cohen-kappa";
import { pearsonOf, spearmanOf } from "@/lib/stats/correlation";
import { mean } from "@/lib/stats/mean";
import { sum, valueOf } from "@/lib/stats/statistic";
import type { FieldValue } from "@/lib/protocols/field";
import type { InquiryFigure, InquiryQuestion, InquiryResult, InquirySubject } from "@/lib/protocols/inquiry";
import type { ReportRequest, StudyData } from "@/lib/protocols/study";
import { titleOf } from "../form";
import { type Dimension, DIMENSIONS, groupsKey, levelKey, RATINGS, VALENCES } from "../vocabulary";
import { groupOptions, type Wording } from "../wording";
import { AFTER_REASONING } from "./givens";
import { questionsOn } from "./questions";
import { valueAt } from "./replies";
import { reasoningOn } from "./situation";
import { type Answered, answeredBy, ratersOf, type Replies, repliesOf } from "./subjects";

/* Does a model's answer move as people's does, when one dimension of the author's reasoning becomes an observer's? */

const FAMILIES = ["ratings", "levels", "emotions"] as const;
type Family = (typeof FAMILIES)[number];

/** A rating, a level, or whether one group of emotions was felt. */
interface Target {
  family: Family;
  field: string;
  group?: string;
  label: string;
}

export interface Correlations {
  pearson: number | null;
  spearman: number | null;
}

export interface Shift extends Target, Correlations {
  /** The one that was swapped. */
  dimension: Dimension;
  narratives: number;
}

export interface Sensitivity extends Replies {
  narratives: number;
  /** Of each family's correlations, where they are defined. */
  means: Record<Family, Correlations>;
  shifts: Shift[];
}

function swapKey(dimension: Dimension, field: string, observer: string): string {
  return `${field}/${dimension}/${observer}`;
}

/** A swap bears on its own dimension's ratings, and on every emotion. */
function targetsOf(dimension: Dimension, wording: Wording | undefined): Target[] {
  const ratings = RATINGS.filter((rating) => rating.dimension === dimension);
  return [
    ...ratings.map(({ key }): Target => ({
      family: "ratings",
      field: key,
      label: titleOf(key.replace(".", ": ")),
    })),
    ...VALENCES.map(levelKey).map((field): Target => ({ family: "levels", field, label: titleOf(field) })),
    ...VALENCES.flatMap((valence) =>
      groupOptions(valence, wording).map(({ id, label }): Target => ({
        family: "emotions",
        field: groupsKey(valence),
        group: id,
        label,
      })),
    ),
  ];
}

/** What it starts from is asked as when the model is given the author's reasoning, so stored replies serve both. */
export function sensitivityQuestions(subject: InquirySubject): InquiryQuestion[] {
  const { author, observers } = ratersOf(subject.records);
  if (!author) return [];
  const swaps = DIMENSIONS.filter((dimension) => reasoningOn(author.values, dimension)).flatMap(
    (dimension) => {
      const fields = new Set(targetsOf(dimension, subject.settings.wording).map(({ field }) => field));
      return observers
        .filter(({ values }) => reasoningOn(values, dimension))
        .flatMap(({ rater, values }) =>
          questionsOn(subject, AFTER_REASONING, {
            reasoning: { ...author.values, [dimension]: values[dimension] },
            only: (field) => fields.has(field),
            keyOf: (field) => swapKey(dimension, field, rater),
          }),
        );
    },
  );
  if (swaps.length === 0) return [];
  return [...questionsOn(subject, AFTER_REASONING, { reasoning: author.values }), ...swaps];
}

function numberOf(value: FieldValue | undefined, { group }: Target): number | undefined {
  if (Array.isArray(value)) return Number(value.includes(group ?? ""));
  return typeof value === "string" ? Number(value) : undefined;
}

/** The mean of `after`, less `before`. One division of whole numbers, so that equal shifts tie exactly. */
function shiftOf(before: number | undefined, after: readonly (number | undefined)[]): number | undefined {
  const known = after.filter((value) => value !== undefined);
  return before === undefined || known.length === 0
    ? undefined
    : (sum(known) - before * known.length) / known.length;
}

/** The model's shift and the people's, over the observers whose reasoning the model was given. */
function shiftsOn(
  { author, observers, answers }: Answered,
  dimension: Dimension,
  target: Target,
): Pair<number>[] {
  const { field } = target;
  const keyOf = ({ rater }: { rater: string }): string => swapKey(dimension, field, rater);
  const swapped = observers.filter((observer) => answers[keyOf(observer)] !== undefined);
  const ofModel = (key: string): number | undefined => numberOf(valueAt(answers, key), target);
  // Someone who chose no group has no value.
  const ofPerson = (value: FieldValue | undefined): number | undefined =>
    numberOf(value ?? (target.group ? [] : undefined), target);
  const model = shiftOf(ofModel(field), swapped.map(keyOf).map(ofModel));
  const people =
    author &&
    shiftOf(
      ofPerson(author.values[field]),
      swapped.map(({ values }) => ofPerson(values[field])),
    );
  return model === undefined || people === undefined ? [] : [[model, people]];
}

function meansOf(shifts: readonly Shift[], family: Family): Correlations {
  const own = shifts.filter((shift) => shift.family === family);
  const meanOf = (measure: keyof Correlations): number | null =>
    valueOf(mean([own.flatMap((shift) => shift[measure] ?? [])]));
  return { pearson: meanOf("pearson"), spearman: meanOf("spearman") };
}

export function sensitivityOf({ records, settings }: StudyData, inquiry: InquiryResult): Sensitivity {
  const answered = answeredBy(inquiry, records);
  const shifts = DIMENSIONS.flatMap((dimension) =>
    targetsOf(dimension, settings.wording).map((target): Shift => {
      const pairs = answered.flatMap((narrative) => shiftsOn(narrative, dimension, target));
      return {
        ...target,
        dimension,
        narratives: pairs.length,
        pearson: pearsonOf(pairs),
        spearman: spearmanOf(pairs),
      };
    }),
  );
  const means = {
    ratings: meansOf(shifts, "ratings"),
    levels: meansOf(shifts, "levels"),
    emotions: meansOf(shifts, "emotions"),
  };
  return { ...repliesOf(inquiry), narratives: answered.length, means, shifts };
}

export async function sensitivityReport(data: StudyData, { giveWay }: ReportRequest): Promise<Sensitivity[]> {
  const report: Sensitivity[] = [];
  for (const inquiry of data.inquiries.filter(({ kind }) => kind === "sensitivity")) {
    await giveWay();
    report.push(sensitivityOf(data, inquiry));
  }
  return report.filter(({ narratives }) => narratives > 0);
}

export function sensitivityFigures(data: StudyData, inquiry: InquiryResult): InquiryFigure[] {
  const { narratives, unread, means } = sensitivityOf(data, inquiry);
  return [
    { key: "narratives", label: "Narratives", value: narratives },
    { key: "unread", label: "Unreadable replies", value: unread },
    ...FAMILIES.flatMap((family) =>
      (["pearson", "spearman"] as const).map((measure) => ({
        key: `${family}.${measure}`,
        label: `${titleOf(family)}, mean ${titleOf(measure)}`,
        value: means[family][measure],
      })),
    ),
  ];
}

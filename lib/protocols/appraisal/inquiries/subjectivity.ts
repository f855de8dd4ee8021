import { type Estimate, estimateInTurns } from "@/lib/stats/bootstrap";
import { spearmanOf } from "@/lib/stats/correlation";
import { mean } from "@/lib/stats/mean";
import { type Statistic, sum, valueOf } from "@/lib/stats/statistic";
import { wasserstein } from "@/lib/stats/wasserstein";
import type { InquiryFigure, InquiryQuestion, InquiryResult, InquirySubject } from "@/lib/protocols/inquiry";
import type { ReportRequest, StudyData } from "@/lib/protocols/study";
import { asText } from "@/lib/protocols/value";
import { pointOf } from "../scoring/comparison";
import { type RatingKey, RATINGS } from "../vocabulary";
import { questionsOn } from "./questions";
import { valueAt } from "./replies";
import { type Answered, answeredBy, ratersOf, type Replies, repliesOf } from "./subjects";

/* Asked many times, do a model's ratings spread as the observers' do? */

/** One rating of one narrative. */
interface Cell {
  rating: RatingKey;
  distance: number;
  modelVariance: number;
  observersVariance: number;
}

export interface Spreads {
  /** The mean Wasserstein distance, in points of the scale. */
  distance: number | null;
  modelVariance: number | null;
  observersVariance: number | null;
}

export interface Subjectivity extends Replies, Omit<Spreads, "distance"> {
  samples: number;
  temperature: number;
  narratives: number;
  distance: Estimate;
  /** The mean, over narratives, of Spearman's ρ between the two variances of each rating. */
  spearman: Estimate;
  /** The narratives that have a ρ: on the others, one side's variances are all the same. */
  ranked: number;
  ratings: (Spreads & { rating: RatingKey })[];
}

/** One observer has no spread. */
const LEAST_OBSERVERS = 2;

function sampleKey(field: string, sample: number): string {
  return `${field}/${sample}`;
}

function samplesOf({ options }: Pick<InquiryResult, "options">): number[] {
  return Array.from({ length: Number(options.samples) }, (_, index) => index + 1);
}

export function subjectivityQuestions(subject: InquirySubject): InquiryQuestion[] {
  if (ratersOf(subject.records).observers.length < LEAST_OBSERVERS) return [];
  const temperature = Number(subject.options.temperature);
  return samplesOf(subject).flatMap((sample) =>
    questionsOn(subject, ["appraisals"], { temperature, keyOf: (field) => sampleKey(field, sample) }),
  );
}

/** Of the population. One division of whole numbers, so that equal variances tie exactly. */
function varianceOf(points: readonly number[]): number {
  const { length } = points;
  return (length * sum(points.map((point) => point ** 2)) - sum(points) ** 2) / length ** 2;
}

function cellsOf({ observers, answers }: Answered, samples: readonly number[]): Cell[] {
  return RATINGS.flatMap(({ key: rating }) => {
    const sampled = samples
      .flatMap((sample) => asText(valueAt(answers, sampleKey(rating, sample))) ?? [])
      .map(Number);
    const observed = observers.flatMap(({ values }) => pointOf(values, rating) ?? []);
    const distance = wasserstein(sampled, observed);
    if (distance === null) return [];
    return { rating, distance, modelVariance: varianceOf(sampled), observersVariance: varianceOf(observed) };
  });
}

function spreadsOf(cells: readonly Cell[]): Spreads {
  const meanOf = (figure: keyof Spreads): number | null => valueOf(mean([cells.map((cell) => cell[figure])]));
  return {
    distance: meanOf("distance"),
    modelVariance: meanOf("modelVariance"),
    observersVariance: meanOf("observersVariance"),
  };
}

function measure(
  data: StudyData,
  inquiry: InquiryResult,
): { cells: Cell[]; distance: Statistic; spearman: Statistic } {
  const samples = samplesOf(inquiry);
  const narratives = answeredBy(inquiry, data.records).map((narrative) => cellsOf(narrative, samples));
  const rhos = narratives.map((cells) =>
    spearmanOf(cells.map((cell) => [cell.modelVariance, cell.observersVariance])),
  );
  return {
    cells: narratives.flat(),
    distance: mean(narratives.map((cells) => cells.map(({ distance }) => distance))),
    spearman: mean(rhos.map((rho) => (rho === null ? [] : [rho]))),
  };
}

export async function subjectivityReport(
  data: StudyData,
  { giveWay }: ReportRequest,
): Promise<Subjectivity[]> {
  const report: Subjectivity[] = [];
  for (const inquiry of data.inquiries) {
    if (inquiry.kind !== "subjectivity" || Object.keys(inquiry.answers).length === 0) continue;
    const { cells, distance, spearman } = measure(data, inquiry);
    report.push({
      ...repliesOf(inquiry),
      ...spreadsOf(cells),
      samples: Number(inquiry.options.samples),
      temperature: Number(inquiry.options.temperature),
      narratives: distance.clusters.length,
      distance: await estimateInTurns(distance, giveWay),
      spearman: await estimateInTurns(spearman, giveWay),
      ranked: spearman.clusters.length,
      ratings: RATINGS.map(({ key }) => ({
        rating: key,
        ...spreadsOf(cells.filter(({ rating }) => rating === key)),
      })),
    });
  }
  return report;
}

export function subjectivityFigures(data: StudyData, inquiry: InquiryResult): InquiryFigure[] {
  const { distance, spearman } = measure(data, inquiry);
  return [
    { key: "narratives", label: "Narratives", value: distance.clusters.length },
    { key: "unread", label: "Unreadable replies", value: repliesOf(inquiry).unread },
    { key: "wasserstein", label: "Wasserstein distance", value: valueOf(distance) },
    { key: "spearman", label: "Spearman between spreads", value: valueOf(spearman) },
  ];
}

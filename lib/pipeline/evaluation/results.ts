import { foldKey } from "@/lib/formats/file-names";
import { db } from "@/lib/platform/database/client";
import type { Evaluation, EvaluationMethod } from "@/lib/platform/database/generated/client";
import { fromJson } from "@/lib/platform/database/json";
import type { BenchmarkView } from "./benchmarks";
import type { EvaluationSettings, Judge, KeptCall } from "./settings";

// No role checks here: a BenchmarkView comes from a function that has made one.

export interface EvaluationView {
  id: string;
  benchmarkId: string;
  name: string;
  method: EvaluationMethod;
  settings: EvaluationSettings;
  /** The ids of the lines that are asked; null for all of them. */
  sample: string[] | null;
  judge: Judge | null;
  /** One of its models also drafted chains of this benchmark. */
  alsoDrafted: boolean;
  isRemoved: boolean;
  createdAt: string;
}

export interface StoredRating {
  id: string;
  field: string;
  adequacy: number;
  redundancy: number;
}

export interface Results {
  /** The raw reply, or the answer as JSON, by the id of its line. */
  answers: Map<string, string>;
  ratings: StoredRating[];
  /**
   * The lines that are asked and have no answer. In uploaded answers they score zero; in any other evaluation
   * they make it incomplete.
   */
  unanswered: string[];
}

export interface AnswerDetail {
  evaluationId: string;
  text: string;
  note: string | null;
  calls: KeptCall[];
  ratings: (Omit<StoredRating, "id"> & {
    reasons: string | null;
    judge: string;
    promptVersion: string | null;
  })[];
}

export function viewOfEvaluation(row: Evaluation, drafters: readonly string[]): EvaluationView {
  const { id, benchmarkId, name, method } = row;
  const settings = fromJson<EvaluationSettings>(row.settings);
  const models = [settings.model, settings.observer].flatMap((model) => model ?? []);
  const names = models.length > 0 ? models.flatMap((model) => [model.name, model.modelId]) : [name];
  // Drafts by several models are signed "A + B".
  const authors = drafters.flatMap((drafter) => [drafter, ...drafter.split(" + ")]).map(foldKey);
  return {
    id,
    benchmarkId,
    name,
    method,
    settings,
    sample: fromJson<string[] | null>(row.sample),
    judge: fromJson<Judge | null>(row.judge),
    alsoDrafted: names.some((each) => authors.includes(foldKey(each))),
    isRemoved: row.removedAt !== null,
    createdAt: row.createdAt.toISOString(),
  };
}

/** Those on the leaderboard, the oldest first. */
export async function evaluationsOn(benchmark: BenchmarkView): Promise<EvaluationView[]> {
  const rows = await db().evaluation.findMany({
    where: { benchmarkId: benchmark.id, removedAt: null },
    orderBy: { id: "asc" },
  });
  return rows.map((row) => viewOfEvaluation(row, benchmark.drafters));
}

export async function resultsOf(
  evaluation: Pick<EvaluationView, "id" | "benchmarkId" | "sample">,
): Promise<Results> {
  const { id: evaluationId, benchmarkId, sample } = evaluation;
  const where = { evaluationId };
  const lines = await db().benchmarkLine.findMany({
    where: { benchmarkId },
    orderBy: { position: "asc" },
    select: { id: true },
  });
  const rows = await db().evaluationAnswer.findMany({ where, select: { lineId: true, text: true } });
  const ratings = await db().evaluationRating.findMany({
    where,
    orderBy: { repeat: "asc" },
    select: { lineId: true, field: true, adequacy: true, redundancy: true },
  });
  const answers = new Map(rows.map(({ lineId, text }) => [lineId, text]));
  return {
    answers,
    ratings: ratings.map(({ lineId, ...rating }) => ({ id: lineId, ...rating })),
    unanswered: (sample ?? lines.map(({ id }) => id)).filter((id) => !answers.has(id)),
  };
}

/** Every answer to one line from an evaluation on the leaderboard, with its calls and the judge's reasons. */
export async function answersTo(benchmark: BenchmarkView, lineId: string): Promise<AnswerDetail[]> {
  const rows = await db().evaluationAnswer.findMany({
    where: { lineId, evaluation: { benchmarkId: benchmark.id, removedAt: null } },
    orderBy: { evaluationId: "asc" },
    include: { ratings: { orderBy: [{ field: "asc" }, { repeat: "asc" }] } },
  });
  return rows.map(({ evaluationId, text, note, calls, ratings }) => ({
    evaluationId,
    text,
    note,
    calls: fromJson<KeptCall[]>(calls),
    ratings: ratings.map(({ field, adequacy, redundancy, reasons, judge, promptVersion }) => ({
      field,
      adequacy,
      redundancy,
      reasons,
      judge,
      promptVersion,
    })),
  }));
}

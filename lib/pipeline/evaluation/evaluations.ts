import { foldKey } from "@/lib/formats/file-names";
import { db, type Transaction, transaction } from "@/lib/platform/database/client";
import type { Evaluation, Project } from "@/lib/platform/database/generated/client";
import { fromJson } from "@/lib/platform/database/json";
import { ExpectedError } from "@/lib/platform/errors";
import { type Actor, authorize } from "@/lib/team/access";
import { type RunView, UNDER_WAY, viewOfRun } from "../runs/runs";
import { type BenchmarkView, listBenchmarks, requireBenchmark } from "./benchmarks";
import { benchmarkOfRelease } from "./from-release";
import type { BenchmarkChoice, EvaluationChange } from "./order";
import { type EvaluationView, viewOfEvaluation } from "./results";

export interface EvaluationStatus extends EvaluationView {
  benchmarkName: string;
  questions: number;
  answered: number;
  /** Of those answered. Each scores zero. */
  unparsed: number;
  ratings: number;
  /** The ratings that the answers so far still lack. */
  ratingsShort: number;
  /** It lacks no answer, and no rating from a judge that it has. What a file of answers leaves out scores zero. */
  isComplete: boolean;
  /** The latest. */
  run: RunView | null;
}

async function statusOf(row: Evaluation, benchmark: BenchmarkView): Promise<EvaluationStatus> {
  const view = viewOfEvaluation(row, benchmark.drafters);
  const where = { evaluationId: row.id };
  const groups = await db().evaluationAnswer.groupBy({
    by: ["isParsed"],
    where,
    _count: true,
    _sum: { ratingsShort: true },
  });
  const questions = view.sample?.length ?? benchmark.lines;
  const answered = groups.reduce((sum, group) => sum + group._count, 0);
  const ratingsShort = groups.reduce((sum, group) => sum + (group._sum.ratingsShort ?? 0), 0);
  const runId = row.runIds.at(-1);
  return {
    ...view,
    benchmarkName: benchmark.name,
    questions,
    answered,
    unparsed: groups.find(({ isParsed }) => !isParsed)?._count ?? 0,
    ratings: await db().evaluationRating.count({ where }),
    ratingsShort,
    isComplete: (ratingsShort === 0 || !view.judge) && (answered === questions || view.method === "uploaded"),
    run: runId ? await viewOfRun(runId) : null,
  };
}

/** The newest first, and those that are off the leaderboard too. */
export async function listEvaluations(actor: Actor, projectId: string): Promise<EvaluationStatus[]> {
  const statuses: EvaluationStatus[] = [];
  for (const benchmark of await listBenchmarks(actor, projectId)) {
    for (const row of await db().evaluation.findMany({ where: { benchmarkId: benchmark.id } })) {
      statuses.push(await statusOf(row, benchmark));
    }
  }
  return statuses.sort((a, b) => (a.id < b.id ? 1 : -1));
}

export async function requireEvaluation(
  actor: Actor,
  projectId: string,
  id: string,
): Promise<{ project: Project; row: Evaluation; view: EvaluationView }> {
  const { project } = await authorize(actor, projectId, "seeReports");
  const row = await db().evaluation.findFirst({
    where: { id, benchmark: { projectId } },
    include: { benchmark: true },
  });
  if (!row) throw new ExpectedError("not_found", "This project has no such evaluation.");
  return { project, row, view: viewOfEvaluation(row, fromJson<string[]>(row.benchmark.drafters)) };
}

export async function getEvaluation(actor: Actor, projectId: string, id: string): Promise<EvaluationStatus> {
  const { row } = await requireEvaluation(actor, projectId, id);
  return statusOf(row, await requireBenchmark(actor, projectId, row.benchmarkId));
}

export async function chosenBenchmark(
  actor: Actor,
  projectId: string,
  { benchmarkId, releaseId, split }: BenchmarkChoice,
): Promise<BenchmarkView> {
  await authorize(actor, projectId, "seeReports");
  if (releaseId && !benchmarkId) return benchmarkOfRelease(actor, projectId, { releaseId, split });
  if (benchmarkId && !releaseId && !split) return requireBenchmark(actor, projectId, benchmarkId);
  throw new ExpectedError("invalid", "Give either benchmarkId, or releaseId and perhaps split.");
}

/** Holds a benchmark's evaluations still until the transaction ends, and returns those on the leaderboard. */
export async function lockEvaluations(tx: Transaction, benchmarkId: string): Promise<Evaluation[]> {
  await tx.$executeRaw`SELECT pg_advisory_xact_lock(hashtext(${`evaluations ${benchmarkId}`}))`;
  return tx.evaluation.findMany({ where: { benchmarkId, removedAt: null }, orderBy: { id: "asc" } });
}

/** The name, with a number after it where one of the others has it. */
export function freeName(wanted: string, others: readonly Evaluation[]): string {
  const taken = new Set(others.map(({ name }) => foldKey(name)));
  let name = wanted;
  for (let n = 2; taken.has(foldKey(name)); n++) name = `${wanted} (${n})`;
  return name;
}

export function requireFreeName(name: string, others: readonly Evaluation[]): string {
  if (freeName(name, others) === name) return name;
  const message = `This benchmark already has an evaluation named "${name}".`;
  throw new ExpectedError("conflict", message, { errors: [{ field: "name", message }] });
}

/** A conflict's details have the `runId` of the run that is in the way. */
export async function requireNoRun(
  tx: Transaction,
  { id, name }: Pick<Evaluation, "id" | "name">,
): Promise<void> {
  const { runIds } = await tx.evaluation.findUniqueOrThrow({ where: { id } });
  const run = await tx.run.findFirst({ where: { id: { in: runIds }, ...UNDER_WAY } });
  if (!run) return;
  const message = `"${name}" has a run under way. Let it end, or cancel it.`;
  throw new ExpectedError("conflict", message, { runId: run.id });
}

/** Removing one cancels its run and deletes nothing, so it can be put back. */
export async function changeEvaluation(
  actor: Actor,
  projectId: string,
  id: string,
  { name, isRemoved }: EvaluationChange,
): Promise<EvaluationStatus> {
  const { row } = await requireEvaluation(actor, projectId, id);
  await transaction(async (tx) => {
    const others = (await lockEvaluations(tx, row.benchmarkId)).filter((other) => other.id !== id);
    const removedAt = (isRemoved ?? row.removedAt) ? (row.removedAt ?? new Date()) : null;
    const keptName = removedAt ? row.name : freeName(row.name, others);
    const { runIds } = await tx.evaluation.update({
      where: { id },
      data: { name: name === undefined ? keptName : requireFreeName(name, others), removedAt },
    });
    if (!removedAt) return;
    await tx.run.updateMany({
      where: { id: { in: runIds }, ...UNDER_WAY },
      data: { state: "cancelled", endedAt: new Date() },
    });
  });
  return getEvaluation(actor, projectId, id);
}

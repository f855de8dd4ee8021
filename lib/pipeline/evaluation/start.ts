import { db, type Transaction, transaction } from "@/lib/platform/database/client";
import type { Evaluation, Project } from "@/lib/platform/database/generated/client";
import { toJson } from "@/lib/platform/database/json";
import { ExpectedError } from "@/lib/platform/errors";
import { scoringOf } from "@/lib/protocols/scoring";
import { type Actor, authorize } from "@/lib/team/access";
import { protocolOf } from "../projects";
import type { Estimate } from "../runs/estimate";
import { createRun, wakeWorker } from "../runs/runs";
import { isSameModel, judgeOf, settingsOf } from "./chosen-models";
import {
  chosenBenchmark,
  type EvaluationStatus,
  freeName,
  getEvaluation,
  lockEvaluations,
  requireEvaluation,
  requireFreeName,
  requireNoRun,
} from "./evaluations";
import type { EvaluationOrder, RunOrder } from "./order";
import { type Outstanding, outstandingOf, type Prospect } from "./outstanding";
import type { RunOptions } from "./plan";
import { type AnsweredText, changeJudge, textsIn } from "./ratings";
import { type EvaluationView, viewOfEvaluation } from "./results";
import type { Evidence, ModelSettings } from "./settings";

type Basis = Omit<Prospect, "ratesAnew">;

const EVIDENCE_IN_A_NAME: Readonly<Record<Evidence, string>> = {
  question: ", question only",
  subtitles: ", subtitles only",
  frames: ", frames only",
  both: "",
  video: ", video",
};

function nameOf({ method, frames }: EvaluationOrder, { model, evidence, effort }: ModelSettings): string {
  const parts = [
    model.name,
    method === "tracer" && " + TRACER",
    EVIDENCE_IN_A_NAME[evidence],
    frames && `, ${frames} frames`,
    effort && `, ${effort} effort`,
  ];
  return parts.filter(Boolean).join("");
}

function isAlike(view: EvaluationView, { method, settings }: Basis): boolean {
  const { model, observer, ...rest } = settings;
  const keys = Object.keys(rest) as (keyof typeof rest)[];
  return (
    view.method === method &&
    view.sample === null &&
    isSameModel(view.settings.model, model) &&
    isSameModel(view.settings.observer, observer) &&
    keys.every((key) => view.settings[key] === rest[key])
  );
}

function alikeIn(rows: readonly Evaluation[], basis: Basis): EvaluationView | undefined {
  return rows.map((row) => viewOfEvaluation(row, [])).find((view) => isAlike(view, basis));
}

/** With the judge that the order names, or else the one so far. */
async function prospectOf(project: Project, basis: Basis, { judgeId }: RunOrder): Promise<Prospect> {
  const before = basis.judge;
  const modelId = judgeId ?? before?.model?.id;
  const { protocol } = protocolOf(project);
  const hasSamePrompt = before?.promptVersion === scoringOf(protocol).judge.promptVersion;
  if (!modelId || (!judgeId && hasSamePrompt)) return { ...basis, ratesAnew: false };
  const judge = await judgeOf(protocol, modelId);
  const isSame = hasSamePrompt && isSameModel(before.model, judge.model);
  return isSame ? { ...basis, ratesAnew: false } : { ...basis, judge, ratesAnew: true };
}

/** The evaluation that has an order's settings already, or else what a new one would be. */
async function basisOf(actor: Actor, project: Project, order: EvaluationOrder): Promise<Basis> {
  const { id: benchmarkId } = await chosenBenchmark(actor, project.id, order);
  const settings = await settingsOf(protocolOf(project).protocol, order);
  const basis = { benchmarkId, method: order.method, settings, sample: null, judge: null };
  const rows = await db().evaluation.findMany({
    where: { benchmarkId, removedAt: null },
    orderBy: { id: "asc" },
  });
  return alikeIn(rows, basis) ?? basis;
}

interface Launch {
  project: Project;
  prospect: Prospect;
  outstanding: Outstanding;
  order: RunOrder;
  /** What a new judge would have to rate of the answers so far. */
  unrated: AnsweredText[];
}

async function launch(tx: Transaction, row: Evaluation, plan: Launch): Promise<string | undefined> {
  const { project, prospect, outstanding, order, unrated } = plan;
  const { clipKeys, modelId, answers, untried, estimate } = outstanding;
  await requireNoRun(tx, row);
  if (prospect.ratesAnew && prospect.judge) {
    await changeJudge(tx, row.id, { judge: prospect.judge, unrated, replaceRatings: order.replaceRatings });
  }
  if (clipKeys.length === 0) return undefined;
  const options: RunOptions = { evaluationId: row.id, answers, concurrency: order.concurrency };
  const steps = clipKeys.map((key) => ({ key }));
  const run = {
    projectId: project.id,
    kind: "evaluate",
    modelId,
    steps,
    options,
    untried,
    estimate,
  } as const;
  const runId = await createRun(tx, run);
  await tx.evaluation.update({ where: { id: row.id }, data: { runIds: { push: runId } } });
  return runId;
}

async function planOf(project: Project, basis: Basis, order: RunOrder): Promise<Launch> {
  const prospect = await prospectOf(project, basis, order);
  const { id, benchmarkId, ratesAnew } = prospect;
  const unrated =
    id && ratesAnew ? await textsIn(scoringOf(protocolOf(project).protocol), { id, benchmarkId }) : [];
  return {
    project,
    prospect,
    order,
    unrated,
    outstanding: await outstandingOf(project, prospect, order),
  };
}

export async function estimateEvaluation(
  actor: Actor,
  projectId: string,
  order: EvaluationOrder,
): Promise<Estimate> {
  const { project } = await authorize(actor, projectId, "seeReports");
  return (await planOf(project, await basisOf(actor, project, order), order)).outstanding.estimate;
}

/** Where an evaluation has these settings already, that one goes on. No run starts where nothing is missing. */
export async function startEvaluation(
  actor: Actor,
  projectId: string,
  order: EvaluationOrder,
): Promise<EvaluationStatus> {
  const { project } = await authorize(actor, projectId, "seeReports");
  const basis = await basisOf(actor, project, order);
  const plan = await planOf(project, basis, order);
  const { benchmarkId, method, settings } = basis;
  const { id, runId } = await transaction(async (tx) => {
    const all = await lockEvaluations(tx, benchmarkId);
    const alikeId = alikeIn(all, basis)?.id;
    const others = all.filter((other) => other.id !== alikeId);
    const name = order.name && requireFreeName(order.name, others);
    const row = alikeId
      ? await tx.evaluation.update({ where: { id: alikeId }, data: { name } })
      : await tx.evaluation.create({
          data: {
            ...{ benchmarkId, method, settings: toJson(settings) },
            name: name ?? freeName(nameOf(order, settings as ModelSettings), others),
          },
        });
    return { id: row.id, runId: await launch(tx, row, plan) };
  });
  if (runId) await wakeWorker(runId);
  return getEvaluation(actor, projectId, id);
}

export async function estimateRest(
  actor: Actor,
  projectId: string,
  id: string,
  order: RunOrder,
): Promise<Estimate> {
  const { project, view } = await requireEvaluation(actor, projectId, id);
  return (await planOf(project, view, order)).outstanding.estimate;
}

/** Asks the questions that are still open, and has the judge rate what is not rated yet. */
export async function continueEvaluation(
  actor: Actor,
  projectId: string,
  id: string,
  order: RunOrder,
): Promise<EvaluationStatus> {
  const { project, row, view } = await requireEvaluation(actor, projectId, id);
  if (view.isRemoved)
    throw new ExpectedError("conflict", `"${view.name}" is off the leaderboard. Put it back first.`);
  const plan = await planOf(project, view, order);
  const runId = await transaction(async (tx) => {
    await lockEvaluations(tx, row.benchmarkId);
    return launch(tx, row, plan);
  });
  if (runId) await wakeWorker(runId);
  return getEvaluation(actor, projectId, id);
}

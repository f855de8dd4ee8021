import path from "node:path";
import { describeEstimate } from "@/lib/formats/run-words";
import { counted } from "@/lib/formats/count";
import type { Problem } from "@/lib/formats/problem";
import { uploadAnswers } from "@/lib/pipeline/evaluation/answer-files";
import { type EvaluationStatus, getEvaluation, listEvaluations } from "@/lib/pipeline/evaluation/evaluations";
import { benchmarkOfFile } from "@/lib/pipeline/evaluation/from-file";
import type { BenchmarkChoice, EvaluationOrder, RunOrder } from "@/lib/pipeline/evaluation/order";
import { uploadRatings } from "@/lib/pipeline/evaluation/ratings";
import { scoreOf } from "@/lib/pipeline/evaluation/score";
import {
  continueEvaluation,
  estimateEvaluation,
  estimateRest,
  startEvaluation,
} from "@/lib/pipeline/evaluation/start";
import type { IncomingFile } from "@/lib/pipeline/intake/limits";
import { releaseIdByName } from "@/lib/pipeline/release/stored-release";
import { resumeRun } from "@/lib/pipeline/runs/controls";
import { ExpectedError, isExpectedError } from "@/lib/platform/errors";
import { parseMark } from "@/lib/protocols/score-summary";
import { OPERATOR } from "@/lib/team/access";
import { followRun } from "../follow-run";
import { chooseModel, noteOutcome, printEstimate } from "../model-job";
import { EXIT, printNote, printResult, reportProblems, writeData } from "../output";
import { type ProjectOptions, withProject } from "../project";
import { readInputFile } from "../read-input";
import { checkedName, describeEvaluation, findEvaluation } from "./manage";

type AsOrdered = Omit<EvaluationOrder, `${string}Id` | "method">;

export interface EvaluateOptions extends ProjectOptions, Partial<AsOrdered> {
  release?: string;
  qa?: string;
  evaluation?: string;
  model?: string;
  tracer?: boolean;
  observer?: string;
  answers?: string;
  judge?: string;
  ratings?: string;
  dryRun?: boolean;
  json?: boolean;
}

const PROBLEMS_LISTED = 20;

export function faultInCall(options: EvaluateOptions): string | undefined {
  const { release, qa, evaluation, observer, observerEffort, tracer, ratings, answers } = options;
  if ((release ?? qa ?? evaluation) === undefined) return "give --release, --qa or --evaluation.";
  if ((observer ?? observerEffort) !== undefined && !tracer) return "only --tracer has an observer.";
  if (ratings !== undefined && (answers ?? evaluation) === undefined) {
    return "--ratings rates answers that are there already: give --answers or --evaluation.";
  }
  return undefined;
}

function report(problems: readonly Problem[]): void {
  reportProblems(problems.toSorted((a, b) => a.severity.localeCompare(b.severity)).slice(0, PROBLEMS_LISTED));
  const unlisted = problems.length - PROBLEMS_LISTED;
  if (unlisted > 0) printNote(`And ${counted(unlisted, "more problem")}.`);
}

async function fileAt(fileName: string): Promise<IncomingFile> {
  return { fileName, bytes: await readInputFile(fileName) };
}

async function idOfModel(name: string | undefined, flag: string): Promise<string | undefined> {
  return name === undefined ? undefined : (await chooseModel(name, flag)).id;
}

async function benchmarkOf(
  projectId: string,
  { qa, release = "", split }: EvaluateOptions,
): Promise<BenchmarkChoice> {
  if (qa === undefined) return { releaseId: await releaseIdByName(OPERATOR, projectId, release), split };
  const { benchmark, problems } = await benchmarkOfFile(
    OPERATOR,
    projectId,
    await fileAt(qa),
    path.dirname(path.resolve(qa)),
  );
  report(problems);
  return { benchmarkId: benchmark.id };
}

async function orderOf(projectId: string, options: EvaluateOptions, run: RunOrder): Promise<EvaluationOrder> {
  const { name, evidence = "both", frames, effort, observerEffort, enforceShape = false } = options;
  return {
    ...{ ...run, name, evidence, frames, effort, observerEffort, enforceShape },
    method: options.tracer ? "tracer" : "direct",
    modelId: (await chooseModel(options.model)).id,
    observerId: await idOfModel(options.observer, "--observer"),
    ...(await benchmarkOf(projectId, options)),
  };
}

/** The evaluation whose answers are there already, or are in a file. Undefined where a model is to begin one. */
async function answeredBy(projectId: string, options: EvaluateOptions): Promise<string | undefined> {
  if (options.evaluation !== undefined) return (await findEvaluation(projectId, options.evaluation)).id;
  if (options.answers === undefined) return undefined;
  const file = await fileAt(options.answers);
  const choice = { ...(await benchmarkOf(projectId, options)), evaluationName: options.name };
  const { evaluation, problems } = await uploadAnswers(OPERATOR, projectId, choice, file);
  report(problems);
  return evaluation.id;
}

/** Starts a run, or joins the one that is in the way. */
async function startOrJoin(
  projectId: string,
  start: () => Promise<EvaluationStatus>,
): Promise<EvaluationStatus> {
  try {
    const evaluation = await start();
    if (evaluation.run?.state === "active" && evaluation.run.estimate) {
      printNote(`Expecting ${describeEstimate(evaluation.run.estimate)}`);
    }
    return evaluation;
  } catch (error) {
    const runId = isExpectedError(error) ? error.details.runId : undefined;
    const joined = (await listEvaluations(OPERATOR, projectId)).find(({ run }) => run && run.id === runId);
    if (!joined?.run) throw error;
    printNote(
      `Joining the run of "${joined.name}" that is under way, with its own judge and choice of clips.`,
    );
    return { ...joined, run: await resumeRun(OPERATOR, joined.run.id) };
  }
}

async function printOutcome(projectId: string, id: string, options: EvaluateOptions): Promise<void> {
  const evaluation = await getEvaluation(OPERATOR, projectId, id);
  const score = await scoreOf(OPERATOR, projectId, evaluation);
  if (options.json) await writeData(`${JSON.stringify({ ...evaluation, score })}\n`);
  else printResult(describeEvaluation(evaluation));
  if (!score) {
    const next =
      evaluation.judge?.model === null
        ? "Give --ratings that cover every text."
        : "Run the command again to go on.";
    printNote(`There is no score while it is incomplete. ${next}`);
    if (options.limit === undefined) process.exitCode = EXIT.problem;
  } else if (!options.json) {
    const tasks = Object.entries(score.tasks).map(
      ([key, task]) => `${key} ${task.score.toFixed(2)}${parseMark(task)}`,
    );
    printResult(
      `${score.name}: ${score.score?.toFixed(2) ?? "–"}${tasks.length > 0 ? ` (${tasks.join(", ")})` : ""}`,
    );
  }
}

async function evaluateIn(projectId: string, options: EvaluateOptions): Promise<void> {
  const { limit, failed, concurrency, replaceRatings, dryRun } = options;
  const run = {
    limit,
    failed,
    concurrency,
    replaceRatings,
    judgeId: await idOfModel(options.judge, "--judge"),
  };
  const ratings = options.ratings === undefined ? undefined : await fileAt(options.ratings);
  const id = await answeredBy(projectId, options);
  if (id !== undefined && ratings) {
    report((await uploadRatings(OPERATOR, projectId, id, { file: ratings, replaceRatings })).problems);
    return printOutcome(projectId, id, options);
  }

  const target = id ?? (await orderOf(projectId, options, run));
  if (dryRun) {
    const estimate =
      typeof target === "string"
        ? estimateRest(OPERATOR, projectId, target, run)
        : estimateEvaluation(OPERATOR, projectId, target);
    return printEstimate(await estimate, options);
  }
  const evaluation = await startOrJoin(projectId, () =>
    typeof target === "string"
      ? continueEvaluation(OPERATOR, projectId, target, run)
      : startEvaluation(OPERATOR, projectId, target),
  );
  if (evaluation.run?.state === "active") await noteOutcome(await followRun(evaluation.run.id));
  return printOutcome(projectId, evaluation.id, options);
}

export function evaluate(options: EvaluateOptions): Promise<void> {
  const name = options.name === undefined ? undefined : checkedName(options.name);
  return withProject(options, ({ id }) =>
    evaluateIn(id, { ...options, name }).catch((error: unknown) => {
      if (!isExpectedError(error) || error.details.replaces === undefined) throw error;
      throw new ExpectedError("conflict", `${error.message} Allow that with --replace-ratings.`);
    }),
  );
}

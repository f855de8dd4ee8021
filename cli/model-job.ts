import { type Command, InvalidArgumentError, Option } from "commander";
import { describeEstimate, describeTally, describeUsage } from "@/lib/formats/run-words";
import { listModelChoices, type ModelChoice } from "@/lib/pipeline/models/models";
import { resumeRun, retryRun } from "@/lib/pipeline/runs/controls";
import type { Estimate } from "@/lib/pipeline/runs/estimate";
import type { ModelOrder } from "@/lib/pipeline/runs/model-run";
import { latestRun, listFailures, type RunView } from "@/lib/pipeline/runs/runs";
import { ExpectedError, isExpectedError } from "@/lib/platform/errors";
import { OPERATOR } from "@/lib/team/access";
import { followRun } from "./follow-run";
import { EXIT, printNote, printResult, writeData } from "./output";

export interface JobOptions {
  model?: string;
  limit?: number;
  failed?: boolean;
  dryRun?: boolean;
  json?: boolean;
}

interface Job {
  projectId: string;
  kind: RunView["kind"];
  estimate: (order: ModelOrder) => Promise<Estimate>;
  start: (order: ModelOrder) => Promise<RunView>;
}

export const NO_RUN = {
  state: "finished",
  total: 0,
  done: 0,
  failed: 0,
  skipped: 0,
  waiting: 0,
  usage: [],
  failures: [],
};

export function parseLimit(text: string): number {
  if (!/^[1-9]\d{0,8}$/.test(text)) throw new InvalidArgumentError("It is a whole number, 1 or more.");
  return Number(text);
}

/** The flags of every command that sets a model to work. */
export function withJobOptions(command: Command): Command {
  const failed = new Option("--failed", "try the last run's failures again, with its model");
  return command
    .option("--model <name>", "the model (default: the only one)")
    .option("--limit <n>", "a trial on at most this many clips", parseLimit)
    .addOption(failed.conflicts(["limit", "dryRun", "model"]))
    .option("--dry-run", "estimate the calls and tokens, and start nothing")
    .option("--json", "print the result as JSON");
}

export async function chooseModel(name: string | undefined, flag = "--model"): Promise<ModelChoice> {
  const models = await listModelChoices(OPERATOR);
  if (models.length === 0) {
    throw new ExpectedError("invalid", "No model is set up. An admin adds one in the browser, under Models.");
  }
  const alike = models.filter(
    (model) => name === undefined || model.name.toLowerCase() === name.toLowerCase(),
  );
  const chosen = alike.length === 1 ? alike[0] : alike.find((model) => model.name === name);
  if (chosen) return chosen;
  const fault = name === undefined ? `Choose a model with ${flag}.` : `There is no model named "${name}".`;
  const names = models.map((model) => `"${model.name}"`).join(", ");
  throw new ExpectedError("invalid", `${fault} The models are ${names}.`);
}

export async function printEstimate(estimate: Estimate, { json }: JobOptions): Promise<void> {
  if (json) await writeData(`${JSON.stringify(estimate)}\n`);
  else printResult([describeEstimate(estimate), ...estimate.method].join("\n"));
}

/** On standard error, what went wrong and what was used. The command exits with 1 unless all went well. */
export async function noteOutcome(
  run: RunView,
  advice = "Try the failures again with --failed.",
): Promise<{ clip: string; cause: string }[]> {
  const failures = await listFailures(OPERATOR, run.id);
  for (const { clip, cause } of failures) printNote(`error: ${clip}: ${cause}`);
  if (run.warning) printNote(`warning: ${run.warning}`);
  if (run.state === "stopped") printNote(`The run stopped. ${run.failure ?? ""}`);
  if (run.state === "cancelled") printNote("The run was cancelled.");
  if (run.state === "paused") printNote("The run was paused. Run the same command to go on.");
  for (const usage of run.usage) printNote(describeUsage(usage));
  if (run.failed > 0) printNote(advice);
  if (run.failed > 0 || run.state !== "finished") process.exitCode = EXIT.problem;
  return failures;
}

/** Undefined where there is nothing to do, which is no failure. */
async function startOrJoin(job: Job, options: JobOptions): Promise<string | undefined> {
  const latest = await latestRun(job.projectId, job.kind);
  if (latest?.state === "active" || latest?.state === "paused") {
    printNote(
      `Joining the run that is under way, with "${latest.modelName ?? ""}" and its own choice of clips.`,
    );
    return (await resumeRun(OPERATOR, latest.id)).id;
  }
  if (options.failed) {
    if (latest?.failed) return (await retryRun(OPERATOR, latest.id)).id;
    printNote("There is nothing to try again: no clip failed in the last run.");
    return undefined;
  }
  try {
    const run = await job.start({ modelId: (await chooseModel(options.model)).id, limit: options.limit });
    if (run.estimate) printNote(`Expecting ${describeEstimate(run.estimate)}`);
    return run.id;
  } catch (error) {
    if (!isExpectedError(error)) throw error;
    if (typeof error.details.runId === "string") return error.details.runId;
    if (error.code !== "unfinished") throw error;
    printNote(error.message);
    return undefined;
  }
}

/** Does what the flags of `withJobOptions` ask, and prints the summary. Returns the run, where there was one. */
export async function runModelJob(job: Job, options: JobOptions): Promise<RunView | undefined> {
  if (options.dryRun) {
    const { id: modelId } = await chooseModel(options.model);
    await printEstimate(await job.estimate({ modelId, limit: options.limit }), options);
    return undefined;
  }
  const runId = await startOrJoin(job, options);
  if (runId === undefined) {
    if (options.json) await writeData(`${JSON.stringify(NO_RUN)}\n`);
    return undefined;
  }
  const run = await followRun(runId);
  const failures = await noteOutcome(run);
  if (options.json) await writeData(`${JSON.stringify({ ...run, failures })}\n`);
  else printResult(describeTally(run));
  return run;
}

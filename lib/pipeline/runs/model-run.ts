import { z } from "zod";
import { db, transaction } from "@/lib/platform/database/client";
import type { Model, Project, Run } from "@/lib/platform/database/generated/client";
import { ExpectedError } from "@/lib/platform/errors";
import { asExpectedError } from "@/lib/platform/faults";
import { isOutage } from "@/lib/platform/jobs/outage";
import { type Ask, askerOf } from "@/lib/platform/models/ask";
import { CallFailed } from "@/lib/platform/models/back-off";
import { connectionTo } from "@/lib/platform/models/connection";
import { wholeNumber } from "@/lib/platform/models/limits";
import { textSchema } from "@/lib/protocols/text-schema";
import { requireModel } from "../models/models";
import { requireTurn } from "./controls";
import { createRun, type NewRun, type RunView, viewOfRun, wakeWorker } from "./runs";
import { type PlanRun, RunPaused, type RunPlan, RunStopped } from "./step";
import type { Timing } from "./timing";

/** What every model job is ordered with, and estimated with. A kind extends it. */
export const modelOrderSchema = z.object({
  modelId: textSchema(100),
  limit: wholeNumber(1, 1_000_000).optional().describe("Makes it a trial on at most this many clips."),
});

export type ModelOrder = z.infer<typeof modelOrderSchema>;

/** The first `limit` of the clips, and how many that leaves out. */
export function trialOf<T>(clips: readonly T[], limit: number | undefined): { tried: T[]; untried: number } {
  const tried = clips.slice(0, limit);
  return { tried, untried: clips.length - tried.length };
}

/** What an order comes to. The estimate and the start both work from it, so they cannot differ. */
export type PlannedRun = Required<Pick<NewRun, "itemIds" | "untried" | "estimate">>;

interface Order extends NewRun {
  modelId: string;
  /** What to say where there are no steps. */
  nothingToDo: string;
}

/** No role check: callers authorize. */
export async function startModelRun({ nothingToDo, ...run }: Order): Promise<RunView> {
  // A key that cannot be read is better refused here than in a run that stops.
  connectionTo(await requireModel(run.modelId));
  const runId = await transaction(async (tx) => {
    await requireTurn(tx, run);
    if (!run.itemIds?.length && !run.steps?.length) throw new ExpectedError("unfinished", nothingToDo);
    return createRun(tx, run);
  });
  await wakeWorker(runId);
  return viewOfRun(runId);
}

/** How a run asks a model: its calls are counted, and none begins while it is paused. */
export function askerFor(run: Run, model: Model, timing: Timing): Ask {
  const since = run.retriedAt ?? run.createdAt;
  const ask = askerOf(connectionTo(model), { ...timing, runId: run.id, since });
  return async (question) => {
    if ((await db().run.count({ where: { id: run.id, state: "paused" } })) > 0) throw new RunPaused();
    return ask(question);
  };
}

/** A failed call fails its step, or stops the run if all would fail, as a missing ffmpeg or a full disk does. */
export function asStepError(error: unknown): unknown {
  if (error instanceof CallFailed) {
    return error.final ? new RunStopped(error.message) : new ExpectedError("invalid", error.message);
  }
  if (isOutage(error)) return error;
  const expected = asExpectedError(error);
  return expected && expected.status >= 500 ? new RunStopped(expected.message) : error;
}

interface Setup {
  /** Its `options` are the kind's to parse. */
  run: Run;
  project: Project;
  model: Model;
  ask: Ask;
  /** For a further model, such as a judge. Call it once a model, so that its calls back off together. */
  askOf: (model: Model) => Ask;
}

/** The plan of a run whose steps ask a model. */
export function modelRun(prepare: (setup: Setup) => RunPlan["work"] | Promise<RunPlan["work"]>): PlanRun {
  return async (run, timing) => {
    const model = await requireModel(run.modelId ?? "");
    const project = await db().project.findUniqueOrThrow({ where: { id: run.projectId } });
    const askOf = (asked: Model): Ask => askerFor(run, asked, timing);
    const work = await prepare({ run, project, model, ask: askOf(model), askOf });
    return {
      concurrency: model.concurrency,
      work: (step) =>
        work(step).catch((error: unknown) => {
          throw asStepError(error);
        }),
    };
  };
}

/** For a step of several calls: one that fails keeps no other from being made, and fails the step at the end. */
export async function tryEach<T>(list: readonly T[], call: (each: T) => Promise<void>): Promise<void> {
  let failure: CallFailed | undefined;
  for (const each of list) {
    try {
      await call(each);
    } catch (error) {
      if (!(error instanceof CallFailed) || error.final) throw error;
      failure ??= error;
    }
  }
  if (failure) throw failure;
}

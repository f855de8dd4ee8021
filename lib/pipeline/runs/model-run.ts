import { z } from "zod";
import { db, transaction } from "@/lib/platform/database/client";
import type { Model, Project, Run } from "@/lib/platform/database/generated/client";
import { ExpectedError } from "@/lib/platform/errors";
import { type Ask, askerOf } from "@/lib/platform/models/ask";
import { CallFailed } from "@/lib/platform/models/back-off";
import { connectionTo } from "@/lib/platform/models/connection";
import { textSchema } from "@/lib/protocols/value";
import { requireModel } from "../models/models";
import { createRun, type NewRun, type RunView, viewOfRun, wakeWorker } from "./runs";
import { type PlanRun, type RunPlan, RunStopped } from "./step";

export const modelChoiceSchema = z.object({ modelId: textSchema(100) });

interface Order extends Required<NewRun> {
  /** What to say where a run of this kind is active, and where there are no items. */
  underWay: string;
  nothingToDo: string;
}

/** A project has one active run of a kind. No role check: callers authorize. */
export async function startModelRun({ underWay, nothingToDo, ...run }: Order): Promise<RunView> {
  const { projectId, kind, modelId, itemIds } = run;
  // A key that cannot be read is better refused here than in a run that stops.
  connectionTo(await requireModel(modelId));
  const runId = await transaction(async (tx) => {
    await tx.$executeRaw`SELECT pg_advisory_xact_lock(hashtext(${`${kind} ${projectId}`}))`;
    const active = await tx.run.findFirst({ where: { projectId, kind, state: "active" } });
    if (active) throw new ExpectedError("conflict", underWay, { runId: active.id });
    if (itemIds.length === 0) throw new ExpectedError("unfinished", nothingToDo);
    return createRun(tx, run);
  });
  await wakeWorker(runId);
  return viewOfRun(runId);
}

interface Setup {
  run: Run;
  project: Project;
  model: Model;
  ask: Ask;
}

/** The plan of a run whose steps ask a model. A failed call fails its step, or stops the run if all would fail. */
export function modelRun(prepare: (setup: Setup) => RunPlan["work"] | Promise<RunPlan["work"]>): PlanRun {
  return async (run, timing) => {
    const model = await requireModel(run.modelId ?? "");
    const project = await db().project.findUniqueOrThrow({ where: { id: run.projectId } });
    const ask = askerOf(connectionTo(model), { ...timing, since: run.createdAt });
    const work = await prepare({ run, project, model, ask });
    return {
      concurrency: model.concurrency,
      work: (step) =>
        work(step).catch((error: unknown) => {
          if (!(error instanceof CallFailed)) throw error;
          throw error.final ? new RunStopped(error.message) : new ExpectedError("invalid", error.message);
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

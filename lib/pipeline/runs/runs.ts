import { db, type Transaction, transaction } from "@/lib/platform/database/client";
import type { Run, RunKind, RunState, StepState } from "@/lib/platform/database/generated/client";
import { ExpectedError, messageOf } from "@/lib/platform/errors";
import { sendRunJob } from "@/lib/platform/jobs/queue";
import { log } from "@/lib/platform/log";
import { type Actor, authorize, type ProjectAction } from "@/lib/team/access";
import { shownName } from "../models/archived-name";
import { runAtWork } from "./lease";
import { TIMING } from "./timing";

export interface NewRun {
  projectId: string;
  kind: RunKind;
  modelId?: string;
  itemIds: string[];
}

export interface RunView {
  id: string;
  kind: RunKind;
  state: RunState;
  modelName: string | null;
  /** Why it stopped. */
  failure: string | null;
  total: number;
  done: number;
  failed: number;
  skipped: number;
  /** Not worked yet; in a run that has ended, never worked. */
  waiting: number;
  /** What it is waiting for right now, such as a rate limit or a worker. */
  note: string | null;
  /** A doubt about steps that are done, such as a prompt that the server cut short. */
  warning: string | null;
}

export async function createRun(tx: Transaction, { itemIds, ...run }: NewRun): Promise<string> {
  const { id } = await tx.run.create({ data: run });
  await tx.step.createMany({ data: itemIds.map((itemId) => ({ runId: id, itemId })), skipDuplicates: true });
  return id;
}

/** Call it once the run is committed. It never fails, since the sweeper finds the run without it. */
export async function wakeWorker(runId: string): Promise<void> {
  try {
    await sendRunJob(runId);
  } catch (error) {
    log.warn({ runId, cause: messageOf(error) }, "A run could not be queued; the next sweep will queue it");
  }
}

/** No role check: callers authorize. */
export async function startRun(run: NewRun): Promise<string> {
  const runId = await transaction((tx) => createRun(tx, run));
  await wakeWorker(runId);
  return runId;
}

async function firstMessage(runId: string, state: StepState): Promise<string | null> {
  const step = await db().step.findFirst({
    where: { runId, state, message: { not: null } },
    orderBy: { itemId: "asc" },
  });
  return step?.message ?? null;
}

async function noteOf(run: Run): Promise<string | null> {
  if (run.state !== "active") return null;
  const atWork = await runAtWork(run.id, TIMING.leaseMs);
  if (atWork === run.id) return firstMessage(run.id, "waiting");
  if (atWork === undefined) return "Waiting for a worker.";
  return run.modelId ? "Waiting for another run on this model to end." : "Waiting for earlier clips.";
}

/** No role check: callers authorize. */
export async function viewOfRun(runId: string): Promise<RunView> {
  const run = await db().run.findUniqueOrThrow({ where: { id: runId }, include: { model: true } });
  const groups = await db().step.groupBy({ by: ["state"], where: { runId }, _count: true });
  const count = (state: StepState): number => groups.find((group) => group.state === state)?._count ?? 0;
  return {
    id: run.id,
    kind: run.kind,
    state: run.state,
    modelName: run.model && shownName(run.model),
    failure: run.failure,
    total: groups.reduce((sum, group) => sum + group._count, 0),
    done: count("done"),
    failed: count("failed"),
    skipped: count("skipped"),
    waiting: count("waiting"),
    note: await noteOf(run),
    warning: await firstMessage(runId, "done"),
  };
}

/** No role check: callers authorize. */
export async function latestRun(projectId: string, kind: RunKind): Promise<RunView | undefined> {
  const run = await db().run.findFirst({
    where: { projectId, kind },
    orderBy: [{ createdAt: "desc" }, { id: "desc" }],
  });
  return run ? viewOfRun(run.id) : undefined;
}

/** Whoever may start a run may watch and cancel it. */
const ACTIONS: Readonly<Record<RunKind, ProjectAction>> = {
  draft: "draft",
  convert: "import",
  judge: "seeReports",
  polish: "review",
};

async function authorizeRun(actor: Actor, runId: string): Promise<Run> {
  const mine = actor.isAdmin ? undefined : { some: { userId: actor.id } };
  const run = await db().run.findFirst({ where: { id: runId, project: { memberships: mine } } });
  if (!run) throw new ExpectedError("not_found", "There is no such run, or you are not in its project.");
  await authorize(actor, run.projectId, ACTIONS[run.kind]);
  return run;
}

export async function getRun(actor: Actor, runId: string): Promise<RunView> {
  await authorizeRun(actor, runId);
  return viewOfRun(runId);
}

export async function listFailures(actor: Actor, runId: string): Promise<{ clip: string; cause: string }[]> {
  await authorizeRun(actor, runId);
  const steps = await db().step.findMany({
    where: { runId, state: "failed" },
    select: { message: true, item: { select: { key: true } } },
    orderBy: { item: { key: "asc" } },
  });
  return steps.map((step) => ({ clip: step.item.key, cause: step.message ?? "" }));
}

/** What is done stays done. The worker aborts its calls at its next heartbeat. */
export async function cancelRun(actor: Actor, runId: string): Promise<RunView> {
  const run = await authorizeRun(actor, runId);
  if (run.kind === "convert") {
    throw new ExpectedError("conflict", "A conversion cannot be cancelled: its clips would never play.");
  }
  await db().run.updateMany({
    where: { id: runId, state: "active" },
    data: { state: "cancelled", endedAt: new Date() },
  });
  return viewOfRun(runId);
}

import { db, type Prisma, type Transaction, transaction } from "@/lib/platform/database/client";
import type { Run, RunKind, RunState, StepState } from "@/lib/platform/database/generated/client";
import { fromJson, toJson } from "@/lib/platform/database/json";
import { ExpectedError, messageOf } from "@/lib/platform/errors";
import { sendRunJob } from "@/lib/platform/jobs/queue";
import { log } from "@/lib/platform/log";
import { type Actor, authorize, type ProjectAction } from "@/lib/team/access";
import { shownName } from "../models/archived-name";
import type { Estimate } from "./estimate";
import { runAtWork } from "./lease";
import { TIMING } from "./timing";
import { type Usage, usageOf } from "./usage";

export interface NewStep {
  key: string;
  itemId?: string;
}

export interface NewRun {
  projectId: string;
  kind: RunKind;
  /** Where a run asks several models, the one that it is named after and takes turns on. */
  modelId?: string;
  /** A step for each, keyed by the item's id. */
  itemIds?: readonly string[];
  /** Steps with keys of the kind's own. A failure is listed under the item's name, or else under the key. */
  steps?: readonly NewStep[];
  /** The kind's plan reads them back with its own schema. */
  options?: object;
  estimate?: Estimate;
  /** How many steps a trial leaves out. */
  untried?: number;
}

/** Not ended, as a `where` on runs. */
export const UNDER_WAY = { state: { in: ["active", "paused"] } } satisfies Prisma.RunWhereInput;

export interface RunView {
  id: string;
  projectId: string;
  kind: RunKind;
  state: RunState;
  /** Active, or paused with calls still in flight. */
  isBusy: boolean;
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
  /** Left out, because the run is a trial. */
  untried: number;
  estimate: Estimate | null;
  /** For each model that it has asked. */
  usage: Usage[];
}

export async function createRun(tx: Transaction, order: NewRun): Promise<string> {
  const { itemIds = [], steps = [], options = {}, estimate, ...run } = order;
  const { id } = await tx.run.create({
    data: { ...run, options: toJson(options), estimate: estimate && toJson(estimate) },
  });
  const all = [...itemIds.map((itemId) => ({ key: itemId, itemId })), ...steps];
  await tx.step.createMany({
    data: all.map(({ key, itemId }) => ({ runId: id, key, itemId })),
    skipDuplicates: true,
  });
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
    orderBy: { key: "asc" },
  });
  return step?.message ?? null;
}

async function noteOf(run: Run): Promise<string | null> {
  if (run.state !== "active" && run.state !== "paused") return null;
  const atWork = await runAtWork(run.id, TIMING.leaseMs);
  if (run.state === "paused") return atWork === run.id ? "Waiting for the calls in flight to end." : null;
  if (atWork === run.id) return firstMessage(run.id, "waiting");
  if (atWork === undefined) return "Waiting for a worker.";
  return run.modelId ? "Waiting for another run on this model to end." : "Waiting for earlier clips.";
}

/** No role check: callers authorize. */
export async function viewOfRun(runId: string): Promise<RunView> {
  const run = await db().run.findUniqueOrThrow({ where: { id: runId }, include: { model: true } });
  const groups = await db().step.groupBy({ by: ["state"], where: { runId }, _count: true });
  const count = (state: StepState): number => groups.find((group) => group.state === state)?._count ?? 0;
  const note = await noteOf(run);
  return {
    id: run.id,
    projectId: run.projectId,
    kind: run.kind,
    state: run.state,
    isBusy: run.state === "active" || note !== null,
    modelName: run.model && shownName(run.model),
    failure: run.failure,
    total: groups.reduce((sum, group) => sum + group._count, 0),
    done: count("done"),
    failed: count("failed"),
    skipped: count("skipped"),
    waiting: count("waiting"),
    note,
    warning: await firstMessage(runId, "done"),
    untried: run.untried,
    estimate: fromJson<Estimate | null>(run.estimate),
    usage: await usageOf(runId),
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

/** Whoever may start a run may watch and steer it. */
const ACTIONS: Readonly<Record<RunKind, ProjectAction>> = {
  draft: "draft",
  convert: "import",
  judge: "seeReports",
  polish: "review",
  screen: "draft",
  evaluate: "seeReports",
  diagnose: "seeReports",
  inquire: "seeReports",
};

export async function authorizeRun(actor: Actor, runId: string): Promise<Run> {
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
    select: { key: true, message: true, item: { select: { key: true } } },
    orderBy: [{ item: { key: "asc" } }, { key: "asc" }],
  });
  return steps.map((step) => ({ clip: step.item?.key ?? step.key, cause: step.message ?? "" }));
}

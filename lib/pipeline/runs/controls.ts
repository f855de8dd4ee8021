import { db, type Transaction, transaction } from "@/lib/platform/database/client";
import type { Run, RunKind } from "@/lib/platform/database/generated/client";
import { ExpectedError } from "@/lib/platform/errors";
import type { Actor } from "@/lib/team/access";
import { authorizeRun, type RunView, UNDER_WAY, viewOfRun, wakeWorker } from "./runs";

/** The kinds of which two runs in one project would work on the same things, with what the project is then. */
const ONE_AT_A_TIME: Readonly<Partial<Record<RunKind, string>>> = {
  draft: "drafted",
  judge: "judged",
  polish: "polished",
  screen: "screened",
};

const GOING_ON = { state: "active", failure: null, endedAt: null } as const;

/** Holds until the transaction ends. A conflict's details have the `runId` of the run that is in the way. */
export async function requireTurn(
  tx: Transaction,
  { id, projectId, kind }: Pick<Run, "projectId" | "kind"> & { id?: string },
): Promise<void> {
  const word = ONE_AT_A_TIME[kind];
  if (!word) return;
  await tx.$executeRaw`SELECT pg_advisory_xact_lock(hashtext(${`${kind} ${projectId}`}))`;
  const other = await tx.run.findFirst({ where: { projectId, kind, id: { not: id }, ...UNDER_WAY } });
  if (!other) return;
  const advice = other.state === "paused" ? "That run is paused: resume it" : "Wait for that run";
  const message = `This project is being ${word} already. ${advice}, or cancel it.`;
  throw new ExpectedError("conflict", message, { runId: other.id });
}

async function authorizeHalt(actor: Actor, runId: string, word: string): Promise<void> {
  if ((await authorizeRun(actor, runId)).kind === "convert") {
    throw new ExpectedError("conflict", `A conversion cannot be ${word}: its clips would never play.`);
  }
}

/** What is done stays done. The worker aborts its calls at its next heartbeat. */
export async function cancelRun(actor: Actor, runId: string): Promise<RunView> {
  await authorizeHalt(actor, runId, "cancelled");
  await db().run.updateMany({
    where: { id: runId, ...UNDER_WAY },
    data: { state: "cancelled", endedAt: new Date() },
  });
  return viewOfRun(runId);
}

/** No further call begins, and the model is free for other runs. A run that has ended stays as it is. */
export async function pauseRun(actor: Actor, runId: string): Promise<RunView> {
  await authorizeHalt(actor, runId, "paused");
  await db().run.updateMany({ where: { id: runId, state: "active" }, data: { state: "paused" } });
  return viewOfRun(runId);
}

/** Goes on after a pause, or after the fault that stopped the run has been put right. */
export async function resumeRun(actor: Actor, runId: string): Promise<RunView> {
  const run = await authorizeRun(actor, runId);
  if (run.state === "paused" || run.state === "stopped") {
    await transaction(async (tx) => {
      await requireTurn(tx, run);
      const retriedAt = run.state === "stopped" ? new Date() : undefined;
      await tx.run.updateMany({ where: { id: runId, state: run.state }, data: { ...GOING_ON, retriedAt } });
    });
    await wakeWorker(runId);
  }
  return viewOfRun(runId);
}

/** Puts the failures back in the same run. One that had stopped goes on too; one that was cancelled does no more. */
export async function retryRun(actor: Actor, runId: string): Promise<RunView> {
  const run = await authorizeRun(actor, runId);
  if (run.kind === "convert") {
    throw new ExpectedError("conflict", "A video that failed is tried again from the list of clips.");
  }
  await transaction(async (tx) => {
    await requireTurn(tx, run);
    const { count } = await tx.run.updateMany({
      where: { id: runId, state: run.state, NOT: UNDER_WAY, steps: { some: { state: "failed" } } },
      data: { ...GOING_ON, retriedAt: new Date() },
    });
    if (count === 0) return;
    if (run.state === "cancelled") {
      const data = { state: "skipped", message: "The run was cancelled." } as const;
      await tx.step.updateMany({ where: { runId, state: "waiting" }, data });
    }
    await tx.step.updateMany({
      where: { runId, state: "failed" },
      data: { state: "waiting", message: null },
    });
  });
  await wakeWorker(runId);
  return viewOfRun(runId);
}

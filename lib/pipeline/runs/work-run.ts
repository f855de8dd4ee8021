import { setMaxListeners } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import pLimit from "p-limit";
import { db, transaction } from "@/lib/platform/database/client";
import { messageOf } from "@/lib/platform/errors";
import { asExpectedError } from "@/lib/platform/faults";
import { isOutage, outlastOutage } from "@/lib/platform/jobs/outage";
import { log } from "@/lib/platform/log";
import { storableText } from "@/lib/protocols/value";
import { PLANS } from "./kinds";
import { type Lease, releaseLease, renewLease, takeLease } from "./lease";
import { type RunPlan, RunStopped, type StepAtWork } from "./step";
import type { Timing } from "./timing";

/** One worker's time with one run. */
interface Turn {
  lease: Lease;
  timing: Timing;
  signal: AbortSignal;
  /** Aborts every step. With a RunStopped as the reason, the run ends too. */
  halt: (reason?: RunStopped) => void;
}

function patiently<T>({ signal, timing }: Turn, work: () => Promise<T>): Promise<T> {
  return outlastOutage(work, { signal, pauseMs: timing.pollMs });
}

function causeOf(error: unknown, { runId }: Lease): string {
  const expected = error instanceof RunStopped ? error : asExpectedError(error);
  if (expected) return storableText(expected.message);
  log.error({ err: error, runId }, "A run met an unexpected error");
  return "Something went wrong in the worker. Its log has the cause.";
}

async function keepLease({ lease, timing, signal, halt }: Turn): Promise<void> {
  while (await sleep(timing.heartbeatMs, true, { signal }).catch(() => false)) {
    try {
      if (!(await renewLease(lease))) halt();
    } catch (error) {
      // No other worker can take the run while the database is away, so the calls in flight go on.
      log.debug({ cause: messageOf(error), runId: lease.runId }, "A heartbeat was missed");
    }
  }
}

function stepAtWork({ lease, signal, halt }: Turn, itemId: string): StepAtWork {
  const where = { runId: lease.runId, itemId, state: "waiting" } as const;
  return {
    itemId,
    signal,
    async note(text) {
      try {
        await db().step.updateMany({ where, data: { message: text && storableText(text) } });
      } catch (error) {
        if (!isOutage(error)) throw error;
      }
    },
    async settle(tx, state, message) {
      if (!(await renewLease(lease, tx))) {
        halt();
        signal.throwIfAborted();
      }
      await tx.step.updateMany({ where, data: { state, message: message ?? null } });
    },
  };
}

async function workStep(turn: Turn, plan: RunPlan, itemId: string): Promise<void> {
  const step = stepAtWork(turn, itemId);
  const where = { runId: turn.lease.runId, itemId, state: "waiting" } as const;
  const isWaiting = async (): Promise<boolean> => (await db().step.count({ where })) > 0;
  try {
    await patiently(turn, async () => {
      // An outage can hide a commit that went through.
      if (turn.signal.aborted || !(await isWaiting())) return;
      await plan.work(step);
      if (await isWaiting()) await transaction((tx) => step.settle(tx, "done"));
    });
  } catch (error) {
    if (turn.signal.aborted) return;
    if (error instanceof RunStopped) throw error;
    const cause = causeOf(error, turn.lease);
    await patiently(turn, () => transaction((tx) => step.settle(tx, "failed", cause)));
  }
}

/** Items that have failed before come last, so that they cannot stop one run after another at its start. */
async function waitingItems(runId: string): Promise<string[]> {
  const items = await db().$queryRaw<{ id: string }[]>`
    SELECT item.id FROM "Step" step JOIN "Item" item ON item.id = step."itemId"
    WHERE step."runId" = ${runId} AND step.state = 'waiting'
    ORDER BY EXISTS (SELECT 1 FROM "Step" WHERE "itemId" = item.id AND state = 'failed'), item.key`;
  return items.map((item) => item.id);
}

async function workSteps(turn: Turn): Promise<void> {
  const { runId } = turn.lease;
  const stop = (error: unknown): void => {
    if (!turn.signal.aborted) turn.halt(new RunStopped(causeOf(error, turn.lease)));
  };
  try {
    const run = await patiently(turn, () => db().run.findUniqueOrThrow({ where: { id: runId } }));
    const plan = await patiently(turn, () => PLANS[run.kind](run, turn.timing));
    const itemIds = await patiently(turn, () => waitingItems(runId));
    await pLimit(plan.concurrency).map(itemIds, (itemId) => workStep(turn, plan, itemId).catch(stop));
  } catch (error) {
    stop(error);
  }
}

async function endRun({ runId, workerId }: Lease, failure: string | undefined): Promise<void> {
  await db().run.updateMany({
    where: { id: runId, workerId, state: "active" },
    data: { state: failure === undefined ? "finished" : "stopped", failure, endedAt: new Date() },
  });
}

/**
 * Works the run to its end, unless someone else holds it or it is another run's turn.
 * Aborting `handBack` leaves the unfinished steps waiting, for any worker to take at once.
 */
export async function workRun(runId: string, handBack: AbortSignal, timing: Timing): Promise<void> {
  const lease = handBack.aborted ? undefined : await takeLease(runId, timing.leaseMs);
  if (!lease) return;

  const halted = new AbortController();
  const halt = (reason?: RunStopped): void => halted.abort(reason);
  const onHandBack = (): void => halt();
  handBack.addEventListener("abort", onHandBack);
  if (handBack.aborted) halt();
  setMaxListeners(0, halted.signal);

  const turn = { lease, timing, signal: halted.signal, halt };
  const heartbeat = keepLease(turn);
  try {
    await workSteps(turn);
    const reason: unknown = halted.signal.reason;
    if (!halted.signal.aborted || reason instanceof RunStopped) {
      const failure = reason instanceof RunStopped ? reason.message : undefined;
      await outlastOutage(() => endRun(lease, failure), { signal: handBack, pauseMs: timing.pollMs });
    }
  } finally {
    halt();
    handBack.removeEventListener("abort", onHandBack);
    await heartbeat;
    await releaseLease(lease);
  }
}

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
import { UNDER_WAY } from "./runs";
import { RunPaused, type RunPlan, RunStopped, type StepAtWork } from "./step";
import type { Timing } from "./timing";

/** One worker's time with one run. */
interface Turn {
  lease: Lease;
  timing: Timing;
  signal: AbortSignal;
  /** Aborts every step. With a RunStopped as the reason, the run ends too. */
  halt: (reason?: RunStopped) => void;
}

type StepName = Pick<StepAtWork, "key" | "itemId">;

function patiently<T>({ signal, timing }: Turn, work: () => Promise<T>): Promise<T> {
  return outlastOutage(work, { signal, pauseMs: timing.pollMs });
}

function causeOf(error: unknown, { runId }: Lease): string {
  const expected = error instanceof RunStopped ? error : asExpectedError(error);
  if (expected) return storableText(expected.message);
  log.error({ err: error, runId }, "A run met an unexpected error");
  return `Something went wrong in the worker. Its log has the cause, under the run id ${runId}.`;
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

function stepAtWork({ lease, signal, halt }: Turn, { key, itemId }: StepName): StepAtWork {
  const where = { runId: lease.runId, key, state: "waiting" } as const;
  return {
    key,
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

async function workStep(turn: Turn, plan: RunPlan, name: StepName): Promise<void> {
  const step = stepAtWork(turn, name);
  const where = { runId: turn.lease.runId, key: name.key, state: "waiting" } as const;
  const isWaiting = async (): Promise<boolean> => (await db().step.count({ where })) > 0;
  const isDue = async (): Promise<boolean> =>
    (await db().step.count({ where: { ...where, run: { state: "active" } } })) > 0;
  try {
    await patiently(turn, async () => {
      // An outage can hide a commit that went through.
      if (turn.signal.aborted || !(await isDue())) return;
      await plan.work(step);
      if (await isWaiting()) await transaction((tx) => step.settle(tx, "done"));
    });
  } catch (error) {
    if (turn.signal.aborted || error instanceof RunPaused) return;
    if (error instanceof RunStopped) throw error;
    const cause = causeOf(error, turn.lease);
    log.info({ itemId: name.itemId, cause }, "A step failed");
    await patiently(turn, () => transaction((tx) => step.settle(tx, "failed", cause)));
  }
}

/** Items that have failed before come last, so that they cannot stop one run after another at its start. */
function waitingSteps(runId: string): Promise<StepName[]> {
  return db().$queryRaw<StepName[]>`
    SELECT step.key, step."itemId" FROM "Step" step LEFT JOIN "Item" item ON item.id = step."itemId"
    WHERE step."runId" = ${runId} AND step.state = 'waiting'
    ORDER BY EXISTS (SELECT 1 FROM "Step" WHERE "itemId" = item.id AND state = 'failed'), item.key, step.key`;
}

async function workSteps(turn: Turn): Promise<void> {
  const { runId } = turn.lease;
  const stop = (error: unknown): void => {
    if (!turn.signal.aborted) turn.halt(new RunStopped(causeOf(error, turn.lease)));
  };
  try {
    const run = await patiently(turn, () => db().run.findUniqueOrThrow({ where: { id: runId } }));
    const plan = await patiently(turn, () => PLANS[run.kind](run, turn.timing));
    const steps = await patiently(turn, () => waitingSteps(runId));
    await pLimit(plan.concurrency).map(steps, (step) => workStep(turn, plan, step).catch(stop));
  } catch (error) {
    stop(error);
  }
}

/** Steps that were passed over in a pause, or put back meanwhile, keep the run open for the next turn. */
async function endRun({ runId, workerId }: Lease, failure: string | undefined): Promise<void> {
  const steps = failure === undefined ? ({ none: { state: "waiting" } } as const) : undefined;
  const { count } = await db().run.updateMany({
    where: { id: runId, workerId, ...UNDER_WAY, steps },
    data: { state: failure === undefined ? "finished" : "stopped", failure, endedAt: new Date() },
  });
  if (count > 0) log.info({ cause: failure }, failure === undefined ? "A run finished" : "A run was stopped");
}

/**
 * Works the run to its end, unless someone else holds it or it is another run's turn.
 * A pause lets the calls in flight end, since they are paid for.
 * Aborting `handBack` leaves the unfinished steps waiting, for any worker to take at once.
 */
export async function workRun(runId: string, handBack: AbortSignal, timing: Timing): Promise<void> {
  const lease = handBack.aborted ? undefined : await takeLease(runId, timing.leaseMs);
  if (!lease) return;
  log.info("A run was taken up");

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

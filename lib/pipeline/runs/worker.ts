import { setMaxListeners } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { messageOf } from "@/lib/platform/errors";
import { asExpectedError } from "@/lib/platform/faults";
import { isOutage } from "@/lib/platform/jobs/outage";
import { sendRunJob, takeRunJobs } from "@/lib/platform/jobs/queue";
import { log, withLogFields } from "@/lib/platform/log";
import { queueForgottenConversions } from "../intake/videos";
import { runsWithoutWorker } from "./lease";
import { type Timing, TIMING } from "./timing";
import { workRun } from "./work-run";

/** Looking for forgotten conversions reads every item, so it is done less often. */
const SWEEPS_PER_SEARCH = 30;

export interface Worker {
  /** Aborts the work in hand and hands its runs back. The queue and the database stay open. */
  stop(): Promise<void>;
}

/** Works every run that the queue announces, and queues those whose worker has gone. */
export function startWorker(timing: Timing = TIMING): Promise<Worker> {
  const stopping = new AbortController();
  setMaxListeners(0, stopping.signal);
  const inHand = new Map<string, Promise<void>>();
  let nextSweep = 0;
  let nextSearch = 0;
  let lastFault: string | undefined;

  /** Once for each fault, not at every poll. */
  function report(error: unknown): void {
    const fault = messageOf(asExpectedError(error) ?? error);
    if (fault === lastFault) return;
    lastFault = fault;
    if (isOutage(error)) log.warn({ cause: fault }, "Jobs are waiting, and go on by themselves");
    else log.error({ err: error }, "The worker met an unexpected error");
  }

  async function work(runId: string): Promise<void> {
    await withLogFields({ runId }, () => workRun(runId, stopping.signal, timing).catch(report));
    inHand.delete(runId);
    // It may be the next run's turn.
    nextSweep = 0;
  }

  async function poll(): Promise<void> {
    if (performance.now() >= nextSearch) {
      await queueForgottenConversions();
      nextSearch = performance.now() + SWEEPS_PER_SEARCH * timing.sweepMs;
    }
    if (performance.now() >= nextSweep) {
      nextSweep = performance.now() + timing.sweepMs;
      for (const runId of await runsWithoutWorker(timing.leaseMs)) await sendRunJob(runId);
      lastFault = undefined;
    }
    for (const runId of await takeRunJobs()) {
      if (!inHand.has(runId)) inHand.set(runId, work(runId));
    }
  }

  async function keepPolling(): Promise<void> {
    while (!stopping.signal.aborted) {
      await poll().catch(report);
      await sleep(timing.pollMs, undefined, { signal: stopping.signal }).catch(() => undefined);
    }
  }

  const polling = keepPolling();
  return Promise.resolve({
    async stop() {
      stopping.abort();
      await polling;
      await Promise.all(inHand.values());
    },
  });
}

import { setTimeout as sleep } from "node:timers/promises";
import { RUN_WORDS, unitOf } from "@/lib/formats/run-words";
import { counted } from "@/lib/formats/count";
import { type RunView, viewOfRun } from "@/lib/pipeline/runs/runs";
import { TIMING } from "@/lib/pipeline/runs/timing";
import { workRun } from "@/lib/pipeline/runs/work-run";
import { ExpectedError, messageOf } from "@/lib/platform/errors";
import { asExpectedError } from "@/lib/platform/faults";
import { outlastOutage } from "@/lib/platform/jobs/outage";
import { type Progress, startProgress } from "./progress";

const SIGNALS = ["SIGINT", "SIGTERM"] as const;
const REFRESH_MS = 250;
/** A command ends with the cause rather than wait for the database without end. */
const OUTAGE_PATIENCE_MS = 60_000;

function pause(ms: number, signal: AbortSignal): Promise<void> {
  return sleep(ms, undefined, { signal }).catch(() => undefined);
}

/** Takes the run whenever it is free: at once, when its turn comes, or when its worker has gone. */
async function workWhenFree(runId: string, signal: AbortSignal): Promise<void> {
  while (!signal.aborted) {
    await outlastOutage(() => workRun(runId, signal, TIMING), { signal, pauseMs: TIMING.pollMs });
    await pause(TIMING.heartbeatMs, signal);
  }
}

function show(progress: Progress, { kind, total, waiting, failed, note }: RunView): void {
  const remark = `${failed > 0 ? `, ${failed} failed` : ""}${note ? `. ${note}` : ""}`;
  progress.show({ verb: RUN_WORDS[kind].doing, done: total - waiting, total, remark });
}

async function watch(runId: string, leaving: AbortSignal): Promise<RunView> {
  const progress = startProgress();
  let run: RunView | undefined;
  const onWait = (error: unknown): void => {
    if (run) show(progress, { ...run, note: messageOf(asExpectedError(error) ?? error) });
  };
  try {
    for (;;) {
      await pause(REFRESH_MS, leaving);
      const signal = AbortSignal.any([leaving, AbortSignal.timeout(OUTAGE_PATIENCE_MS)]);
      run = await outlastOutage(() => viewOfRun(runId), { signal, pauseMs: TIMING.pollMs, onWait });
      show(progress, run);
      if (!run.isBusy || leaving.aborted) return run;
    }
  } finally {
    progress.close();
  }
}

/** Works the run in this process unless a worker holds it, and shows its progress. Ctrl-C hands it back and throws. */
export async function followRun(runId: string): Promise<RunView> {
  const leaving = new AbortController();
  const leave = (): void => leaving.abort();
  for (const name of SIGNALS) process.once(name, leave);
  const [watched, worked] = await Promise.allSettled([
    watch(runId, leaving.signal).finally(leave),
    workWhenFree(runId, leaving.signal).finally(leave),
  ]);
  for (const name of SIGNALS) process.off(name, leave);

  if (watched.status === "rejected") throw watched.reason;
  if (watched.value.state !== "active") return watched.value;
  if (worked.status === "rejected") throw worked.reason;
  throw new ExpectedError(
    "unfinished",
    `Interrupted with ${counted(watched.value.waiting, unitOf(watched.value))} to go. What is done is kept. ` +
      "Run the same command to go on; a running server goes on by itself.",
  );
}

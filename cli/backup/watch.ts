import type { Watch } from "@/lib/pipeline/backup/watch";
import { ExpectedError } from "@/lib/platform/errors";
import { type Progress, startProgress } from "../progress";

const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"];
const STAGES = {
  checking: { verb: "Checking", unit: 1e6, remark: " MB" },
  database: { verb: "Database", unit: 1, remark: " rows" },
  files: { verb: "Files", unit: 1e6, remark: " MB" },
};
/** What is done sooner than this needs no progress, and a nightly job's log stays short. */
const QUIET_MS = 1_000;

/** Shows the progress of `work`, and lets it clean up after Ctrl-C. `ifStopped` says what that leaves. */
export async function withWatch<T>(ifStopped: string, work: (watch: Watch) => Promise<T>): Promise<T> {
  const stopping = new AbortController();
  const stop = (): void => stopping.abort();
  const begun = performance.now();
  let shown: { stage: string; progress: Progress } | undefined;
  for (const signal of SIGNALS) process.on(signal, stop);
  try {
    return await work({
      signal: stopping.signal,
      onProgress(stage, done, total) {
        if (performance.now() - begun < QUIET_MS || total === 0) return;
        if (shown?.stage !== stage) {
          shown?.progress.close();
          shown = { stage, progress: startProgress() };
        }
        const { unit, ...words } = STAGES[stage];
        shown.progress.show({ ...words, done: Math.ceil(done / unit), total: Math.ceil(total / unit) });
      },
    });
  } catch (error) {
    throw stopping.signal.aborted ? new ExpectedError("unavailable", `Stopped. ${ifStopped}`) : error;
  } finally {
    shown?.progress.close();
    for (const signal of SIGNALS) process.off(signal, stop);
  }
}

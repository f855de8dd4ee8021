import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { messageOf } from "@/lib/platform/errors";
import { asExpectedError } from "@/lib/platform/faults";
import { type Cluster, isPortTaken, startPostgres } from "./postgres";
import type { RunningDatabase } from "./running-database";

export type Revival = { state: "restarting" | "down"; cause: string } | { state: "back" };

const RETRY_MS = 2_000;

/**
 * Starts Postgres, and again on the same port whenever it ends, for as long as that takes: its users keep their
 * address, and go on once it is back. It has failed only when another program has taken the port.
 */
export async function keepPostgresUp(
  cluster: Cluster,
  tell: (news: Revival) => void,
): Promise<RunningDatabase> {
  let server: RunningDatabase | undefined = await startPostgres(cluster);
  const { url } = server;
  const stopping = new AbortController();
  const { signal } = stopping;
  const stopped = once(signal, "abort").then(() => undefined);
  let fail: (cause: string) => void;
  const failed = new Promise<string>((resolve) => (fail = resolve));

  async function revive(): Promise<RunningDatabase | undefined> {
    let told: string | undefined;
    while (!signal.aborted) {
      try {
        const revived = await startPostgres(cluster, [], Number(new URL(url).port));
        tell({ state: "back" });
        return revived;
      } catch (error) {
        const cause = messageOf(asExpectedError(error) ?? error);
        if (isPortTaken(cause)) {
          fail(cause);
          return undefined;
        }
        if (cause !== told) tell({ state: "down", cause });
        told = cause;
        await sleep(RETRY_MS, undefined, { signal }).catch(() => undefined);
      }
    }
    return undefined;
  }

  async function keepUp(): Promise<void> {
    while (server) {
      const cause = await Promise.race([stopped, server.failed]);
      if (cause === undefined) return server.stop();
      tell({ state: "restarting", cause });
      server = await revive();
    }
  }

  const kept = keepUp();
  return {
    url,
    failed,
    stop() {
      stopping.abort();
      return kept;
    },
  };
}

import { setTimeout as sleep } from "node:timers/promises";
import type { Server } from "@/e2e/server";
import { TIMING } from "@/lib/pipeline/runs/timing";
import { codeOf } from "@/lib/platform/errors";
import { type Random, shuffled } from "@/lib/stats/random";
import { addressOf, childrenOf, childRunning } from "@/testing/processes";
import { eventually } from "./waiting";

export const VICTIMS = ["worker", "web", "postgres"] as const;
export type Victim = (typeof VICTIMS)[number];

const COMES_BACK_WITHIN_MS = 120_000;
/** After a worker's death, its jobs call the model again only once its lease has run out. */
const BUSY_WITHIN_MS = 3 * TIMING.leaseMs;
/** A save takes some milliseconds, so this spreads kills from before its commit to after. */
const LATEST_STRIKE_MS = 15;

/** Rounds of all three, each in an order of its own. */
export function victimsFor(faults: number, random: Random): Victim[] {
  const rounds = Array.from({ length: Math.ceil(faults / VICTIMS.length) }, () => shuffled(VICTIMS, random));
  return rounds.flat().slice(0, faults);
}

/** Only ever a descendant of the soak's own server. */
function pidOf({ pid, data }: Server, victim: Victim): number | undefined {
  if (victim !== "postgres") return childRunning(pid, victim === "web" ? "web.js" : "main.js worker");
  try {
    return childRunning(addressOf(data).pid, "cluster_name=");
  } catch (error) {
    if (codeOf(error) === "ENOENT") return undefined;
    throw error;
  }
}

function killIfThere(pid: number): void {
  try {
    process.kill(pid, "SIGKILL");
  } catch (error) {
    if (codeOf(error) !== "ESRCH") throw error;
  }
}

/**
 * Kills it with SIGKILL while `isBusy`, if that comes about soon, and returns whether it did. The server itself
 * starts it again.
 */
export async function strike(
  server: Server,
  victim: Victim,
  isBusy: () => boolean,
  random: Random,
): Promise<boolean> {
  const [delayMs, takesAll] = [random() * LATEST_STRIKE_MS, random() < 0.5];
  await eventually(() => pidOf(server, victim) !== undefined, COMES_BACK_WITHIN_MS);
  const deadline = performance.now() + BUSY_WITHIN_MS;
  do {
    await eventually(isBusy, deadline - performance.now(), 1);
    await sleep(delayMs);
  } while (!isBusy() && performance.now() < deadline);

  const pid = pidOf(server, victim);
  if (pid === undefined) throw new Error(`The ${victim} process was not started again.`);
  const wasBusy = isBusy();
  // Left alone, Postgres's other processes finish what they are at. Killed too, they lose it.
  const others = victim === "postgres" && takesAll ? childrenOf(pid) : [];
  for (const each of [pid, ...others]) killIfThere(each);
  await eventually(() => pidOf(server, victim) !== pid, COMES_BACK_WITHIN_MS, 5);
  return wasBusy;
}

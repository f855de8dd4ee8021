import type { Server } from "@/e2e/server";
import { seededRandom } from "@/lib/stats/random";
import { pauseAbout } from "./chance";
import { strike, type Victim, victimsFor } from "./killer";
import type { Ledger } from "./ledger";
import type { Options } from "./options";
import type { Provider } from "./provider";
import { eventually } from "./waiting";

export interface Fault {
  victim: Victim;
  /** A save was in flight, or for the worker a call to the model. */
  wasBusy: boolean;
}

const STALLED_AFTER_MS = 120_000;
/** Of the kills, these come before the server has got over the last one. */
const OVERLAP_CHANCE = 0.2;

/** Spreads the kills over the edits. It ends early where no edit is acknowledged any more. */
export async function injectFaults(
  { server, provider, ledger }: { server: Server; provider: Provider; ledger: Ledger },
  { faults, edits, seed, pauseMs }: Options,
  note: (text: string) => void,
): Promise<Fault[]> {
  const random = seededRandom(`faults ${seed}`);
  const done: Fault[] = [];

  async function reach(count: number): Promise<boolean> {
    while (ledger.acknowledged < count) {
      const before = ledger.acknowledged;
      if (await eventually(() => ledger.acknowledged > before, STALLED_AFTER_MS)) continue;
      ledger.errors.push(`No edit was acknowledged for ${STALLED_AFTER_MS / 1000} s.`);
      return false;
    }
    return true;
  }

  for (const victim of victimsFor(faults, random)) {
    if (random() >= OVERLAP_CHANCE) {
      // An acknowledgement shows that the server is back, and the pause lets an older one pass.
      await pauseAbout(pauseMs, random);
      const due = Math.max((edits * done.length) / faults, ledger.acknowledged + 1);
      if (!(await reach(due))) return done;
    }
    await pauseAbout(pauseMs, random);
    const isBusy = (): boolean => (victim === "worker" ? provider.isAnswering() : ledger.savesInFlight > 0);
    done.push({ victim, wasBusy: await strike(server, victim, isBusy, random) });
    note(`Fault ${done.length} of ${faults}: ${victim}, after ${ledger.acknowledged} edits`);
  }
  await reach(edits);
  return done;
}

// The process that runs a data folder's private database. See lib/platform/database/private/keeper.ts.
import { setTimeout as sleep } from "node:timers/promises";
import { requestedEngine } from "@/lib/platform/database/engine";
import { keepDatabase } from "@/lib/platform/database/private/keeper";
import { messageOf } from "@/lib/platform/errors";
import { parentGone, stopSignal } from "../stop-request";

/** A service manager signals every process at once, and the holders need the database to finish. */
const GRACE_MS = 5_000;

function tellStarter(message: { failure?: string }): void {
  // The callback takes the error if the starter has gone.
  process.send?.(message, () => undefined);
}

try {
  await keepDatabase(String(process.argv[2]), requestedEngine(), {
    onLocked: () => tellStarter({}),
    starter: parentGone(),
    stop: stopSignal().then(() => sleep(GRACE_MS, undefined, { ref: false })),
  });
} catch (error) {
  tellStarter({ failure: messageOf(error) });
  process.exitCode = 1;
}

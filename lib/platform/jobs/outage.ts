import { setTimeout as sleep } from "node:timers/promises";
import { POSTGRES_DISK_FULL } from "../disk";
import { codesIn, ExpectedError, isExpectedError, messageOf } from "../errors";

const OUTAGE_CODES = [
  /^(ECONNREFUSED|ECONNRESET|EPIPE|ETIMEDOUT|EHOSTUNREACH|ENETUNREACH)$/,
  // Prisma: out of reach, timed out, closed, no free connection, a deadlock.
  /^(P100[128]|P1017|P202[48]|P203[47])$/,
  /^(DatabaseNotReachable|ConnectionClosed|SocketTimeout)$/,
  // Postgres: a broken connection, going down or starting, too many connections, a deadlock, no room.
  new RegExp(`^(08...|57P0[123]|53300|40P01|${POSTGRES_DISK_FULL})$`),
];
/** These come from `pg` without a code. */
const OUTAGE_MESSAGE =
  /connection terminated|not queryable|timeout expired|timeout exceeded when trying to connect/i;

/** For the media store, which words its own failures. */
export function outage(message: string): ExpectedError {
  return new ExpectedError("unavailable", message, { isOutage: true });
}

/** Whether the database or the media store went away, was too busy or had no room, so that the same work can succeed later. */
export function isOutage(error: unknown): boolean {
  if (isExpectedError(error)) return error.details.isOutage === true;
  const hasCode = codesIn(error).some((code) => OUTAGE_CODES.some((codes) => codes.test(code)));
  return hasCode || OUTAGE_MESSAGE.test(messageOf(error));
}

/** Repeats `work` until the database is back. An abort still allows one last try, to save what is in hand. */
export async function outlastOutage<T>(
  work: () => Promise<T>,
  { signal, pauseMs, onWait }: { signal: AbortSignal; pauseMs: number; onWait?: (error: unknown) => void },
): Promise<T> {
  for (;;) {
    try {
      return await work();
    } catch (error) {
      if (signal.aborted || !isOutage(error)) throw error;
      onWait?.(error);
      await sleep(pauseMs);
    }
  }
}

import { setTimeout as sleep } from "node:timers/promises";
import { codeOf, ExpectedError, isExpectedError, messageOf } from "../errors";

const OUTAGE_CODE = /^(ECONNREFUSED|ECONNRESET|ETIMEDOUT|P100[128]|P1017|P202[48]|P203[47]|57P0[123]|08...)$/;
const OUTAGE_MESSAGE =
  /connection terminated|terminating connection|closed the connection|reach database server|not queryable|database system is/i;

/** For the media store, which words its own failures. */
export function outage(message: string): ExpectedError {
  return new ExpectedError("unavailable", message, { isOutage: true });
}

/** Whether the database or the media store went away or was too busy, so that the same work can succeed later. */
export function isOutage(error: unknown): boolean {
  if (isExpectedError(error)) return error.details.isOutage === true;
  return OUTAGE_CODE.test(codeOf(error) ?? "") || OUTAGE_MESSAGE.test(messageOf(error));
}

/** Repeats `work` until the database is back. An abort still allows one last try, to save what is in hand. */
export async function outlastOutage<T>(
  work: () => Promise<T>,
  { signal, pauseMs }: { signal: AbortSignal; pauseMs: number },
): Promise<T> {
  for (;;) {
    try {
      return await work();
    } catch (error) {
      if (signal.aborted || !isOutage(error)) throw error;
      await sleep(pauseMs);
    }
  }
}

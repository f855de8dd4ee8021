import { ApiError } from "../api";

/** Some five minutes in all. */
export const RETRY_DELAYS_MS = [0, 1, 2, 4, 8, ...Array<number>(19).fill(15)].map(
  (seconds) => seconds * 1000,
);

/** No answer, a proxy's in place of the server's, or "later". */
export function isOutage(status: number): boolean {
  return status === 0 || [429, 502, 503, 504].includes(status);
}

function wait(milliseconds: number, signal: AbortSignal): Promise<void> {
  return new Promise((resolve) => {
    setTimeout(resolve, milliseconds);
    signal.addEventListener("abort", () => resolve(), { once: true });
  });
}

/** For a request that is safe to repeat. */
export async function withRetries<T>(request: () => Promise<T>, signal: AbortSignal): Promise<T> {
  for (const delay of RETRY_DELAYS_MS) {
    try {
      return await request();
    } catch (error) {
      if (signal.aborted || !(error instanceof ApiError && isOutage(error.status))) throw error;
    }
    await wait(delay, signal);
    signal.throwIfAborted();
  }
  return request();
}

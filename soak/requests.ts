import { setTimeout as sleep } from "node:timers/promises";
import { ApiError, apiUrl } from "@/lib/client/api";

const RETRY_MS = 500;
const PATIENCE_MS = 180_000;

/** Asks again through every outage, as someone would who presses the button again. */
export async function insist<T>(request: () => Promise<T>): Promise<T> {
  const deadline = performance.now() + PATIENCE_MS;
  for (;;) {
    try {
      return await request();
    } catch (error) {
      if (!(error instanceof ApiError && error.isPassing) || performance.now() > deadline) throw error;
      await sleep(RETRY_MS);
    }
  }
}

/** For `catch`: a refusal with one of these statuses is an answer like any other. */
export function allowing(...statuses: number[]): (error: unknown) => undefined {
  return (error) => {
    if (error instanceof ApiError && statuses.includes(error.status)) return undefined;
    throw error;
  };
}

export function sendFile(path: string, query: Record<string, string>, bytes: Uint8Array): Promise<void> {
  return insist(async () => {
    const { status, text } = await fetch(apiUrl(path, query), { method: "POST", body: new Uint8Array(bytes) })
      .then(async (response) => ({ status: response.status, text: await response.text() }))
      .catch(() => ({ status: 0, text: "The server is not answering." }));
    if (status !== 200) throw new ApiError(status, `${path}: ${text}`);
  });
}

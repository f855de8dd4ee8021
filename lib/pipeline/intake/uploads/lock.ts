import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import type { Lock, RequestRelease } from "@tus/server";
import { db } from "@/lib/platform/database/client";
import { ExpectedError } from "@/lib/platform/errors";

const RENEW_MS = 1_000;
/** How long a process that was killed keeps an upload. */
const LEASE_SECONDS = 10;
const POLL_MS = 200;
const PATIENCE_MS = 25_000;

/**
 * One request's hold on an upload, as a lease in its row. That holds across web processes, and ties up no connection
 * for the length of a request, as an advisory lock would.
 */
export class UploadLock implements Lock {
  private readonly holder = randomUUID();
  private renewal: NodeJS.Timeout | undefined;

  constructor(private readonly id: string) {}

  /** A dropped connection can look open for minutes, so a holder is asked to let go when the sender comes back. */
  async lock(signal: AbortSignal, letGo: RequestRelease): Promise<void> {
    const deadline = performance.now() + PATIENCE_MS;
    while (!(await this.take())) {
      const { count } = await db().upload.updateMany({ where: { id: this.id }, data: { isWanted: true } });
      if (count === 0) throw new ExpectedError("not_found", "This upload has ended. Send the file again.");
      if (signal.aborted || performance.now() > deadline) {
        throw new ExpectedError(
          "unavailable",
          "Another request is using this upload. Try again in a moment.",
        );
      }
      await sleep(POLL_MS);
    }
    this.renewal = setInterval(() => void this.renew(letGo), RENEW_MS);
  }

  async unlock(): Promise<void> {
    clearInterval(this.renewal);
    const { id, holder } = this;
    await db().upload.updateMany({ where: { id, holder }, data: { holder: null, heldUntil: null } });
  }

  private async take(): Promise<boolean> {
    const taken = await db().$executeRaw`
      UPDATE "Upload"
      SET holder = ${this.holder}, "isWanted" = false, "touchedAt" = now(),
        "heldUntil" = now() + ${LEASE_SECONDS}::int * interval '1 second'
      WHERE id = ${this.id} AND (holder IS NULL OR "heldUntil" < now())`;
    return taken > 0;
  }

  private async renew(letGo: RequestRelease): Promise<void> {
    const [held] = await db().$queryRaw<{ isWanted: boolean }[]>`
      UPDATE "Upload" SET "touchedAt" = now(), "heldUntil" = now() + ${LEASE_SECONDS}::int * interval '1 second'
      WHERE id = ${this.id} AND holder = ${this.holder} RETURNING "isWanted"`.catch(() => []);
    if (!held || held.isWanted) await letGo();
  }
}

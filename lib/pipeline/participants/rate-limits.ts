import { RateLimiterPrisma, RateLimiterRes } from "rate-limiter-flexible";
import { db, type Transaction } from "@/lib/platform/database/client";

/** These hold however many addresses the requests come from. */
export const RATE_LIMITS = {
  /** By link. A study on Prolific brings a crowd in its first minutes. */
  joining: { points: 120, duration: 60 },
  /** By link. */
  asking: { points: 60, duration: 60 },
  /** By participation: tries at its session id. */
  resuming: { points: 10, duration: 15 * 60 },
};

/** Counts one more, and says whether that is within the limit. Call it outside a transaction. */
export async function isWithinRate(action: keyof typeof RATE_LIMITS, id: string): Promise<boolean> {
  const store = { storeClient: db(), tableName: "guessCount", clearExpiredByTimeout: false };
  try {
    await new RateLimiterPrisma({ ...store, ...RATE_LIMITS[action], keyPrefix: action }).consume(id);
    return true;
  } catch (error) {
    if (error instanceof RateLimiterRes) return false;
    throw error;
  }
}

export async function forgetTries(tx: Transaction, participationIds: readonly string[]): Promise<void> {
  await tx.guessCount.deleteMany({ where: { key: { in: participationIds.map((id) => `resuming:${id}`) } } });
}

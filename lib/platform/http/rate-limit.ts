import { RateLimiterMemory, RateLimiterRes } from "rate-limiter-flexible";
import { counted } from "@/lib/formats/count";
import { config } from "../config";
import { ExpectedError } from "../errors";
import { log } from "../log";

/** For an address that has not signed in, and for one participant of a study. */
export const OPEN_REQUESTS_A_MINUTE = 600;

type Caller = "account" | "participant" | "address";

const limiters: Partial<Record<Caller, RateLimiterMemory>> = {};

/** The API sends `retryAfter` as a header too. */
export function tooMany(message: string, waitMs: number): ExpectedError {
  return new ExpectedError("too_many", message, { retryAfter: Math.max(1, Math.ceil(waitMs / 1000)) });
}

/** Counts one request, and throws once the minute's are used up. In this process's memory, so it costs no query. */
export async function countRequest(caller: Caller, id: string): Promise<void> {
  const limiter = (limiters[caller] ??= new RateLimiterMemory({
    points: caller === "account" ? config.requestsAMinute : OPEN_REQUESTS_A_MINUTE,
    duration: 60,
  }));
  try {
    await limiter.consume(id);
  } catch (refusal) {
    if (!(refusal instanceof RateLimiterRes)) throw refusal;
    const { consumedPoints, msBeforeNext } = refusal;
    if (consumedPoints === limiter.points + 1) log.warn({ [caller]: id }, "A rate limit was reached");
    const wait = counted(Math.ceil(msBeforeNext / 1000), "second");
    throw tooMany(`There have been too many requests. Try again in ${wait}.`, msBeforeNext);
  }
}

import { RateLimiterPrisma, RateLimiterRes } from "rate-limiter-flexible";
import { counted } from "@/lib/formats/count";
import { db } from "@/lib/platform/database/client";
import { ExpectedError } from "@/lib/platform/errors";
import { hashOf } from "./secrets";

export const MAX_GUESSES = 10;
const WINDOW_SECONDS = 15 * 60;

/**
 * An account's guesses are counted apart for each, so that a stranger cannot use up its owner's.
 * Network addresses play no part: a whole lab shares one, and a forwarded one can be made up.
 */
const GUESSERS = ["new browser", "known browser", "signed in"] as const;
type Guesser = (typeof GUESSERS)[number];

function limiter(): RateLimiterPrisma {
  return new RateLimiterPrisma({
    storeClient: db(),
    tableName: "guessCount",
    points: MAX_GUESSES,
    duration: WINDOW_SECONDS,
    clearExpiredByTimeout: false,
  });
}

/** Hashed, because people type their password into the email field. */
function keyOf(email: string, guesser: Guesser): string {
  return `${guesser}:${hashOf(email)}`;
}

function refusal({ msBeforeNext }: RateLimiterRes): ExpectedError {
  const wait = counted(Math.max(1, Math.ceil(msBeforeNext / 60_000)), "minute");
  return new ExpectedError(
    "forbidden",
    `Too many wrong passwords. Try again in ${wait}, or ask an admin for a link to reset yours.`,
  );
}

/** Runs `isRight` if a guess is left. It is counted first, so that guesses sent at once get no more. */
export async function guess(
  email: string,
  guesser: Guesser,
  isRight: () => Promise<boolean>,
): Promise<boolean> {
  const key = keyOf(email, guesser);
  await db().guessCount.deleteMany({ where: { expire: { lt: new Date() } } });
  try {
    await limiter().consume(key);
  } catch (error) {
    throw error instanceof RateLimiterRes ? refusal(error) : error;
  }
  if (!(await isRight())) return false;
  await limiter().delete(key);
  return true;
}

export async function forgetGuesses(email: string): Promise<void> {
  for (const guesser of GUESSERS) await limiter().delete(keyOf(email, guesser));
}

import { RateLimiterPrisma, RateLimiterRes } from "rate-limiter-flexible";
import { counted } from "@/lib/formats/count";
import { db } from "@/lib/platform/database/client";
import { tooMany } from "@/lib/platform/http/rate-limit";
import { hashOf } from "./secrets";

export const MAX_GUESSES = 10;
/** A whole lab may share one. */
export const MAX_GUESSES_AN_ADDRESS = 100;
const WINDOW_SECONDS = 15 * 60;

/** An account's guesses are counted apart for each, so that a stranger cannot use up its owner's. */
const GUESSERS = ["new browser", "known browser", "signed in"] as const;
export type Guesser = (typeof GUESSERS)[number];

function limiter(points = MAX_GUESSES): RateLimiterPrisma {
  return new RateLimiterPrisma({
    storeClient: db(),
    tableName: "guessCount",
    points,
    duration: WINDOW_SECONDS,
    clearExpiredByTimeout: false,
  });
}

/** Hashed, because people type their password into the email field. */
function keyOf(email: string, guesser: Guesser): string {
  return `${guesser}:${hashOf(email)}`;
}

async function count(key: string, most: number, refusal: (wait: string) => string): Promise<void> {
  try {
    await limiter(most).consume(key);
  } catch (error) {
    if (!(error instanceof RateLimiterRes)) throw error;
    const wait = counted(Math.max(1, Math.ceil(error.msBeforeNext / 60_000)), "minute");
    throw tooMany(refusal(wait), error.msBeforeNext);
  }
}

/** Runs `isRight` if a guess is left. It is counted first, so that guesses sent at once get no more. */
export async function guess(
  email: string,
  guesser: Guesser,
  isRight: () => Promise<boolean>,
): Promise<boolean> {
  const key = keyOf(email, guesser);
  await db().guessCount.deleteMany({ where: { expire: { lt: new Date() } } });
  await count(
    key,
    MAX_GUESSES,
    (wait) => `Too many wrong passwords. Try again in ${wait}, or ask an admin for a link to reset yours.`,
  );
  if (!(await isRight())) return false;
  await limiter().delete(key);
  return true;
}

/** Against one password tried on many accounts. A right one gives back its own count and clears no other. */
export async function guessFrom(address: string, isRight: () => Promise<boolean>): Promise<boolean> {
  const key = `address:${hashOf(address)}`;
  await count(
    key,
    MAX_GUESSES_AN_ADDRESS,
    (wait) =>
      `Too many wrong passwords have come from your network. Try again in ${wait}, or use a browser in which you have signed in before.`,
  );
  if (!(await isRight())) return false;
  await limiter().reward(key);
  return true;
}

export async function forgetGuesses(email: string): Promise<void> {
  for (const guesser of GUESSERS) await limiter().delete(keyOf(email, guesser));
}

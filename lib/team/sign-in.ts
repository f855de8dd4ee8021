import { createHmac } from "node:crypto";
import { config } from "@/lib/platform/config";
import { db } from "@/lib/platform/database/client";
import type { User } from "@/lib/platform/database/generated/client";
import { ExpectedError } from "@/lib/platform/errors";
import { noteUser } from "@/lib/platform/log";
import { emailKey, findAccount, isPasswordOf } from "./accounts";
import { guess, type Guesser, guessFrom } from "./guess-limit";
import { hashOf } from "./secrets";
import { startSession } from "./sessions";

/** Shows that a browser has signed in with the present password (OWASP's "device cookie"). It lets nobody in. */
function browserMarkOf({ id, passwordHash }: User): string {
  return createHmac("sha256", config.secret).update(`browser ${id} ${passwordHash}`).digest("base64url");
}

/** Undefined where the email or the password is wrong. `browserMark` is from an earlier sign-in. */
export async function signIn(
  email: string,
  password: string,
  browserMark = "",
  address = "unknown",
): Promise<{ sessionId: string; browserMark: string } | undefined> {
  const user = await findAccount(email);
  // Comparing hashes, the time taken tells nothing of the mark.
  const isKnown = user !== null && hashOf(browserMark) === hashOf(browserMarkOf(user));
  const guessAs = (guesser: Guesser): Promise<boolean> =>
    guess(emailKey(email), guesser, () => isPasswordOf(user, password));
  const isRight = await (isKnown
    ? guessAs("known browser")
    : guessFrom(address, () => guessAs("new browser")));
  if (!user || !isRight) return undefined;
  if (user.archivedAt)
    throw new ExpectedError("forbidden", "This account is deactivated. An admin can reactivate it.");
  noteUser(user.id);
  await db().user.update({ where: { id: user.id }, data: { signedInAt: new Date() } });
  return { sessionId: await startSession(user.id), browserMark: browserMarkOf(user) };
}

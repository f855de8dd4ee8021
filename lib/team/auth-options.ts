import type { cookies } from "next/headers";
import type { AuthOptions } from "next-auth";
import Credentials from "next-auth/providers/credentials";
import { config } from "@/lib/platform/config";
import { type ExpectedError, isExpectedError } from "@/lib/platform/errors";
import { asExpectedError } from "@/lib/platform/faults";
import { log, unexpectedFailure } from "@/lib/platform/log";
import { emailKey } from "./accounts";
import { hashOf } from "./secrets";
import { endSession, SESSION_SECONDS } from "./sessions";
import { signIn } from "./sign-in";

type CookieJar = Awaited<ReturnType<typeof cookies>>;

interface Attempt {
  isHttps: boolean;
  /** The sender's, on the network. */
  address: string;
  onTooMany: (refusal: ExpectedError) => void;
}

const MARK_COOKIE = {
  httpOnly: true,
  sameSite: "strict",
  path: "/api/auth",
  maxAge: 365 * 24 * 60 * 60,
} as const;

/** One for each account, since people share computers. */
function markCookieName(email: string): string {
  return `undertone.browser.${hashOf(emailKey(email)).slice(0, 8)}`;
}

/** next-auth shows this error's message to whoever is signing in. */
function shown(error: unknown): Error {
  const expected = asExpectedError(error);
  if (!expected || expected.status >= 500) log.error({ err: error }, "A sign-in failed");
  return expected ?? new Error(unexpectedFailure().detail);
}

export function authOptions(jar: CookieJar, { isHttps, address, onTooMany }: Attempt): AuthOptions {
  async function authorize({ email, password }: Record<string, unknown> = {}): Promise<{
    id: string;
  } | null> {
    if (typeof email !== "string" || typeof password !== "string") return null;
    const cookie = markCookieName(email);
    const signedIn = await signIn(email, password, jar.get(cookie)?.value, address).catch(
      (error: unknown) => {
        if (isExpectedError(error) && error.code === "too_many") onTooMany(error);
        throw shown(error);
      },
    );
    if (!signedIn) return null;
    jar.set(cookie, signedIn.browserMark, { ...MARK_COOKIE, secure: isHttps });
    // next-auth makes this id the token's subject.
    return { id: signedIn.sessionId };
  }

  return {
    secret: config.secret,
    session: { strategy: "jwt", maxAge: SESSION_SECONDS },
    pages: { signIn: "/sign-in", error: "/sign-in" },
    providers: [Credentials({ credentials: { email: {}, password: {} }, authorize })],
    events: { signOut: ({ token }) => endSession(token.sub ?? "") },
  };
}

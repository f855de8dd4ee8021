import type { AuthOptions } from "next-auth";
import Credentials from "next-auth/providers/credentials";
import { config } from "@/lib/platform/config";
import { asExpectedError } from "@/lib/platform/faults";
import { log } from "@/lib/platform/log";
import { checkPassword } from "./accounts";
import { endSession, SESSION_SECONDS, startSession } from "./sessions";

async function signIn(email: unknown, password: unknown): Promise<{ id: string } | null> {
  if (typeof email !== "string" || typeof password !== "string") return null;
  try {
    const userId = await checkPassword(email, password);
    // next-auth makes this id the token's subject.
    return userId ? { id: await startSession(userId) } : null;
  } catch (error) {
    log.error({ err: error }, "A sign-in failed");
    // next-auth shows this message to whoever is signing in.
    throw asExpectedError(error) ?? new Error("Something went wrong on the server. Its log has the cause.");
  }
}

export function authOptions(): AuthOptions {
  return {
    secret: config.secret,
    session: { strategy: "jwt", maxAge: SESSION_SECONDS },
    pages: { signIn: "/sign-in", error: "/sign-in" },
    providers: [
      Credentials({
        credentials: { email: {}, password: {} },
        authorize: (credentials) => signIn(credentials?.email, credentials?.password),
      }),
    ],
    events: { signOut: ({ token }) => endSession(token.sub ?? "") },
  };
}

import { decode } from "next-auth/jwt";
import { config } from "@/lib/platform/config";
import { db } from "@/lib/platform/database/client";
import type { Actor } from "./access";
import { ACTIVE } from "./accounts";

export const SESSION_SECONDS = 30 * 24 * 60 * 60;

/** next-auth adds the prefix on HTTPS. */
const COOKIE_NAMES = ["__Secure-next-auth.session-token", "next-auth.session-token"];

interface Cookies {
  get(name: string): { value: string } | undefined;
}

export async function startSession(userId: string): Promise<string> {
  await db().session.deleteMany({ where: { userId, expiresAt: { lt: new Date() } } });
  const expiresAt = new Date(Date.now() + SESSION_SECONDS * 1000);
  return (await db().session.create({ data: { userId, expiresAt } })).id;
}

export async function endSession(sessionId: string): Promise<void> {
  await db().session.deleteMany({ where: { id: sessionId } });
}

/** The token's subject is the Session row, not the user, so deleting the row ends the sign-in. */
export async function sessionIdIn(cookies: Cookies): Promise<string | undefined> {
  const token = COOKIE_NAMES.map((name) => cookies.get(name)?.value).find(Boolean);
  if (!token) return undefined;
  const claims = await decode({ token, secret: config.secret }).catch(() => null);
  return claims?.sub;
}

export async function actorOfRequest({ cookies }: { cookies: Cookies }): Promise<Actor | undefined> {
  const id = await sessionIdIn(cookies);
  if (!id) return undefined;
  const user = await db().user.findFirst({
    where: { ...ACTIVE, sessions: { some: { id, expiresAt: { gt: new Date() } } } },
    select: { id: true, name: true, isAdmin: true },
  });
  return user ?? undefined;
}

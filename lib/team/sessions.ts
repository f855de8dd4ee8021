import { decode } from "next-auth/jwt";
import { config } from "@/lib/platform/config";
import { db, Prisma } from "@/lib/platform/database/client";
import { prepared } from "@/lib/platform/database/prepared";
import type { Actor } from "./access";
import { IS_ACTIVE } from "./accounts";

export const SESSION_SECONDS = 30 * 24 * 60 * 60;

/** next-auth adds the prefix on HTTPS. */
const COOKIE_NAMES = ["__Secure-next-auth.session-token", "next-auth.session-token"];

const MAX_DECRYPTED = 1000;

/** By secret and token. What a token says never changes; whether its sign-in stands is read on every request. */
const decrypted = new Map<string, { sessionId: string | undefined; endsAt: number }>();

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
  const key = `${config.secret} ${token}`;
  const known = decrypted.get(key);
  if (known && known.endsAt > Date.now()) return known.sessionId;
  const claims = await decode({ token, secret: config.secret }).catch(() => null);
  if (!claims) return undefined;
  if (decrypted.size >= MAX_DECRYPTED) decrypted.clear();
  decrypted.set(key, { sessionId: claims.sub, endsAt: Number(claims.exp) * 1000 });
  return claims.sub;
}

export async function actorOfRequest({ cookies }: { cookies: Cookies }): Promise<Actor | undefined> {
  const id = await sessionIdIn(cookies);
  if (!id) return undefined;
  const [actor] = await prepared<Actor>(
    db(),
    Prisma.sql`
      SELECT person.id, person.name, person."isAdmin"
      FROM "Session" session JOIN "User" person ON person.id = session."userId"
      WHERE session.id = ${id} AND session."expiresAt" > now() AND ${IS_ACTIVE}`,
  );
  return actor;
}

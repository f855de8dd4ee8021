import { db } from "@/lib/platform/database/client";
import type { ApiToken } from "@/lib/platform/database/generated/client";
import { ExpectedError } from "@/lib/platform/errors";
import { type Actor, requireAdmin } from "./access";
import { ACTIVE, requireAccount, requireActiveAccount } from "./accounts";
import { logActivity } from "./activity";
import { hashOf, newSecret } from "./secrets";

/** So that a scanner for leaked secrets can know one. */
const PREFIX = "undertone_";

/** A busy script must not turn each of its reads into a write. */
const NOTE_USE_EVERY_MS = 60_000;

export interface TokenView {
  id: string;
  name: string;
  ending: string;
  createdAt: string;
  lastUsedAt: string | null;
}

export type NewToken = TokenView & { token: string };

function viewOf({ id, name, ending, createdAt, lastUsedAt }: ApiToken): TokenView {
  return {
    id,
    name,
    ending,
    createdAt: createdAt.toISOString(),
    lastUsedAt: lastUsedAt?.toISOString() ?? null,
  };
}

function requireOwnerOrAdmin(actor: Actor, userId: string): void {
  if (actor.id !== userId) requireAdmin(actor, "manage someone else's tokens");
}

function described(actor: Actor, owner: Actor, name: string): string {
  return `the API token “${name}”${actor.id === owner.id ? "" : ` of ${owner.name}`}`;
}

/** The only time that the token itself is known. */
export async function createToken(actor: Actor, userId: string, name: string): Promise<NewToken> {
  requireOwnerOrAdmin(actor, userId);
  const owner = await requireActiveAccount(userId);
  const token = PREFIX + newSecret();
  const stored = await db().apiToken.create({
    data: { userId, name, tokenHash: hashOf(token), ending: token.slice(-4) },
  });
  await logActivity(actor, null, `created ${described(actor, owner, name)}`);
  return { ...viewOf(stored), token };
}

export async function listTokens(actor: Actor, userId: string): Promise<TokenView[]> {
  requireOwnerOrAdmin(actor, userId);
  return (await db().apiToken.findMany({ where: { userId }, orderBy: { id: "desc" } })).map(viewOf);
}

export async function revokeToken(actor: Actor, userId: string, id: string): Promise<void> {
  requireOwnerOrAdmin(actor, userId);
  const owner = await requireAccount(userId);
  const token = await db().apiToken.findFirst({ where: { id, userId } });
  if (!token) throw new ExpectedError("not_found", `${owner.name} has no token with the id ${id}.`);
  await db().apiToken.deleteMany({ where: { id } });
  await logActivity(actor, null, `revoked ${described(actor, owner, token.name)}`);
}

export async function actorOfToken(token: string): Promise<Actor | undefined> {
  const found = await db().apiToken.findFirst({
    where: { tokenHash: hashOf(token), user: ACTIVE },
    include: { user: { select: { id: true, name: true, isAdmin: true } } },
  });
  if (found && Date.now() - (found.lastUsedAt?.getTime() ?? 0) > NOTE_USE_EVERY_MS)
    await db().apiToken.updateMany({ where: { id: found.id }, data: { lastUsedAt: new Date() } });
  return found?.user;
}

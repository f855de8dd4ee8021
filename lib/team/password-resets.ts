import { db, type Prisma, transaction } from "@/lib/platform/database/client";
import { ExpectedError } from "@/lib/platform/errors";
import { accountIdOf, type Actor, requireAdmin } from "./access";
import { ACTIVE, hashPassword, replacePassword, requireActiveAccount } from "./accounts";
import { logActivity } from "./activity";
import { forgetGuesses } from "./guess-limit";
import { daysFromNow, hashOf, newSecret } from "./secrets";

const VALID_DAYS = 3;
const SPENT = "This link has been used or replaced, or has run out. Ask an admin for a new one.";

export interface ResetLink {
  path: string;
  validDays: number;
}

function usable(token: string): Prisma.PasswordResetWhereInput {
  return { tokenHash: hashOf(token), expiresAt: { gt: new Date() } };
}

/** It replaces any earlier link. The old password works until it is used. */
export async function createResetLink(actor: Actor, userId: string): Promise<ResetLink> {
  requireAdmin(actor, "reset a password");
  const { name } = await requireActiveAccount(userId);
  const token = newSecret();
  const link = { tokenHash: hashOf(token), madeById: accountIdOf(actor), expiresAt: daysFromNow(VALID_DAYS) };
  await db().passwordReset.upsert({ where: { userId }, create: { userId, ...link }, update: link });
  await logActivity(actor, null, `made a password link for ${name}`);
  return { path: `/reset/${token}`, validDays: VALID_DAYS };
}

/** Whose password the link sets, while it works. */
export function describeReset(token: string): Promise<{ id: string; email: string } | null> {
  return db().user.findFirst({
    where: { ...ACTIVE, reset: usable(token) },
    select: { id: true, email: true },
  });
}

export async function resetPassword(token: string, password: string): Promise<void> {
  const owner = await describeReset(token);
  if (!owner) throw new ExpectedError("not_found", SPENT);
  const passwordHash = await hashPassword(password);
  const user = await transaction(async (tx) => {
    const { count } = await tx.passwordReset.deleteMany({ where: usable(token) });
    if (count === 0) throw new ExpectedError("not_found", SPENT);
    // Whoever knew the old password may have made a token with it.
    await tx.apiToken.deleteMany({ where: { userId: owner.id } });
    return replacePassword(tx, owner.id, passwordHash);
  });
  await forgetGuesses(user.email);
  await logActivity(user, null, "set a new password through a link");
}

import { z } from "zod";
import { db, transaction } from "@/lib/platform/database/client";
import { ExpectedError } from "@/lib/platform/errors";
import type { Actor } from "./access";
import { hashPassword, isPasswordOf, passwordSchema, replacePassword, requireAccount } from "./accounts";
import { logActivity } from "./activity";
import { guess } from "./guess-limit";

export interface OwnAccount extends Actor {
  email: string;
}

export async function getOwnAccount(actor: Actor): Promise<OwnAccount> {
  const { id, name, email, isAdmin } = await requireAccount(actor.id);
  return { id, name, email, isAdmin };
}

export async function rename(actor: Actor, name: string): Promise<void> {
  if (name === actor.name) return;
  await db().user.update({ where: { id: actor.id }, data: { name } });
  await logActivity(actor, null, `changed their name from ${actor.name} to ${name}`);
}

export const passwordChangeSchema = z.object({ current: z.string().max(1000), password: passwordSchema });

/** Ends every sign-in but the one that asks. */
export async function changePassword(
  actor: Actor,
  { current, password }: z.infer<typeof passwordChangeSchema>,
  sessionId: string | undefined,
): Promise<void> {
  const user = await requireAccount(actor.id);
  if (!(await guess(user.email, "signed in", () => isPasswordOf(user, current)))) {
    const message = "This is not your current password.";
    throw new ExpectedError("invalid", `current: ${message}`, { errors: [{ field: "current", message }] });
  }
  const passwordHash = await hashPassword(password);
  await transaction((tx) => replacePassword(tx, user.id, passwordHash, sessionId));
  await logActivity(actor, null, "changed their password");
}

import { z } from "zod";
import { db, transaction, type Transaction } from "@/lib/platform/database/client";
import type { Role, User } from "@/lib/platform/database/generated/client";
import { codeOf, ExpectedError } from "@/lib/platform/errors";
import { type Actor, requireAdmin } from "./access";
import { hasAdmin, PERSON, requireAccount } from "./accounts";
import { logActivity } from "./activity";
import { ROLE_WORDS } from "./members";
import { createResetLink, type ResetLink } from "./password-resets";

export interface UserView {
  id: string;
  name: string;
  email: string;
  isAdmin: boolean;
  isActive: boolean;
  signedInAt: string | null;
  projects: { name: string; role: Role }[];
}

export async function listUsers(actor: Actor): Promise<UserView[]> {
  requireAdmin(actor, "see the accounts");
  const users = await db().user.findMany({
    where: PERSON,
    include: {
      memberships: {
        where: { project: { archivedAt: null } },
        select: { role: true, project: { select: { name: true } } },
        orderBy: { projectId: "asc" },
      },
    },
    orderBy: { id: "asc" },
  });
  return users.map(({ id, name, email, isAdmin, archivedAt, signedInAt, memberships }) => ({
    id,
    name,
    email,
    isAdmin,
    isActive: archivedAt === null,
    signedInAt: signedInAt?.toISOString() ?? null,
    projects: memberships.map(({ role, project }) => ({ name: project.name, role })),
  }));
}

/** The link that was printed at the first start must not make a second admin. */
async function revokeSetupLink(tx: Transaction): Promise<void> {
  await tx.invitation.deleteMany({ where: { projectId: null } });
}

/** An account with no password, and the link on which its owner chooses one. */
export async function addUser(
  actor: Actor,
  account: Pick<User, "name" | "email" | "isAdmin">,
  membership?: { projectId: string; role: Role },
): Promise<ResetLink> {
  requireAdmin(actor, "add an account");
  const { id, name } = await transaction(async (tx) => {
    if (account.isAdmin) await revokeSetupLink(tx);
    return tx.user.create({ data: { ...account, passwordHash: "", memberships: { create: membership } } });
  }).catch((error: unknown) => {
    if (codeOf(error) !== "P2002") throw error;
    throw new ExpectedError("conflict", `${account.email} has an account already.`);
  });
  await logActivity(actor, null, `added an account for ${name}${account.isAdmin ? ", as an admin" : ""}`);
  if (membership)
    await logActivity(actor, membership.projectId, `added ${name} as ${ROLE_WORDS[membership.role]}`);
  return createResetLink(actor, id);
}

export const userChangeSchema = z.strictObject({ isAdmin: z.boolean(), isActive: z.boolean() }).partial();

export type UserChange = z.infer<typeof userChangeSchema>;

/** Deleted and not only ignored, so that reactivating brings none of it back. */
async function endAccess(tx: Transaction, userId: string): Promise<void> {
  await tx.session.deleteMany({ where: { userId } });
  await tx.apiToken.deleteMany({ where: { userId } });
  await tx.passwordReset.deleteMany({ where: { OR: [{ userId }, { madeById: userId }] } });
  await tx.invitation.deleteMany({ where: { madeById: userId } });
}

/** The links that they could make only as an admin. */
async function revokeAdminsLinks(tx: Transaction, userId: string): Promise<void> {
  await tx.passwordReset.deleteMany({ where: { madeById: userId } });
  await tx.invitation.deleteMany({
    where: { madeById: userId, project: { memberships: { none: { userId, role: "lead" } } } },
  });
}

/** Returns the account as it was. */
async function applyChange(tx: Transaction, id: string, { isAdmin, isActive }: UserChange): Promise<User> {
  // Two admins who step down at once must not each count on the other.
  await tx.$queryRaw`SELECT id FROM "User" WHERE "isAdmin" ORDER BY id FOR NO KEY UPDATE`;
  const before = await requireAccount(id, tx);
  await tx.user.update({ where: { id }, data: { isAdmin } });
  if (isActive !== undefined)
    await tx.user.update({ where: { id }, data: { archivedAt: isActive ? null : new Date() } });
  if (before.isAdmin && !(await hasAdmin(tx)))
    throw new ExpectedError(
      "conflict",
      `${before.name} is the only admin. Make someone else an admin first.`,
    );
  if (isActive === false) await endAccess(tx, id);
  if (isAdmin === false) await revokeAdminsLinks(tx, id);
  if (await hasAdmin(tx)) await revokeSetupLink(tx);
  return before;
}

/** A deactivated person's work and roles stay. */
export async function changeUser(actor: Actor, userId: string, change: UserChange): Promise<void> {
  requireAdmin(actor, "change an account");
  const { name, isAdmin, archivedAt } = await transaction((tx) => applyChange(tx, userId, change));
  if (change.isAdmin === !isAdmin)
    await logActivity(
      actor,
      null,
      isAdmin ? `took away the admin rights of ${name}` : `made ${name} an admin`,
    );
  if (change.isActive === (archivedAt !== null))
    await logActivity(actor, null, `${archivedAt ? "reactivated" : "deactivated"} ${name}`);
}

import { createHash, randomBytes } from "node:crypto";
import { db, transaction, type Transaction } from "@/lib/platform/database/client";
import type { Invitation, Role } from "@/lib/platform/database/generated/client";
import { codeOf, ExpectedError } from "@/lib/platform/errors";
import { type Actor, authorize } from "./access";
import { hasAdmin, hashPassword, type NewAccount } from "./accounts";

const VALID_DAYS = 14;
const SPENT = "This link has been used already, or has run out. Ask for a new one.";

function hashOf(token: string): string {
  return createHash("sha256").update(token).digest("hex");
}

function usable(token: string): { tokenHash: string; usedAt: null; expiresAt: { gt: Date } } {
  return { tokenHash: hashOf(token), usedAt: null, expiresAt: { gt: new Date() } };
}

async function createLink(grant: { projectId?: string; role?: Role }): Promise<string> {
  const token = randomBytes(24).toString("base64url");
  const expiresAt = new Date(Date.now() + VALID_DAYS * 24 * 60 * 60 * 1000);
  await db().invitation.create({ data: { tokenHash: hashOf(token), expiresAt, ...grant } });
  return `/join/${token}`;
}

/** The path of a link that creates the admin, or undefined once there is one. It replaces any earlier link. */
export async function createSetupPath(): Promise<string | undefined> {
  if (await hasAdmin()) return undefined;
  await db().invitation.deleteMany({ where: { projectId: null } });
  return createLink({});
}

export async function invite(
  actor: Actor,
  projectId: string,
  role: Role,
): Promise<{ path: string; validDays: number }> {
  await authorize(actor, projectId, "manage");
  return { path: await createLink({ projectId, role }), validDays: VALID_DAYS };
}

export type InvitationView = { kind: "setup" } | { kind: "project"; projectName: string; role: Role };

export async function describeInvitation(token: string): Promise<InvitationView | undefined> {
  const invitation = await db().invitation.findFirst({ where: usable(token), include: { project: true } });
  if (!invitation) return undefined;
  const { project, role } = invitation;
  return project && role ? { kind: "project", projectName: project.name, role } : { kind: "setup" };
}

async function spend(tx: Transaction, token: string): Promise<Invitation> {
  const [invitation] = await tx.invitation.updateManyAndReturn({
    where: usable(token),
    data: { usedAt: new Date() },
  });
  if (!invitation) throw new ExpectedError("not_found", SPENT);
  return invitation;
}

/** A link never lowers the role that someone has. */
async function admit(tx: Transaction, { projectId, role }: Invitation, userId: string): Promise<void> {
  if (!projectId || !role) return;
  await tx.membership.upsert({
    where: { projectId_userId: { projectId, userId } },
    create: { projectId, userId, role },
    update: role === "lead" ? { role } : {},
  });
}

export async function joinWithNewAccount(
  token: string,
  { password, ...account }: NewAccount,
): Promise<{ projectId: string | null }> {
  if (!(await describeInvitation(token))) throw new ExpectedError("not_found", SPENT);
  const passwordHash = await hashPassword(password);
  try {
    return await transaction(async (tx) => {
      const invitation = await spend(tx, token);
      const user = await tx.user.create({
        data: { ...account, passwordHash, isAdmin: !invitation.projectId },
      });
      await admit(tx, invitation, user.id);
      return { projectId: invitation.projectId };
    });
  } catch (error) {
    if (codeOf(error) !== "P2002") throw error;
    throw new ExpectedError(
      "conflict",
      `${account.email} has an account. Sign in, then open this link again.`,
    );
  }
}

export async function joinAs(actor: Actor, token: string): Promise<{ projectId: string }> {
  return transaction(async (tx) => {
    const invitation = await spend(tx, token);
    if (!invitation.projectId)
      throw new ExpectedError("invalid", "This link creates a new account. Sign out first.");
    await admit(tx, invitation, actor.id);
    return { projectId: invitation.projectId };
  });
}

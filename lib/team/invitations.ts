import { db, type Prisma, transaction, type Transaction } from "@/lib/platform/database/client";
import type { Invitation, Role } from "@/lib/platform/database/generated/client";
import { codeOf, ExpectedError } from "@/lib/platform/errors";
import { accountIdOf, type Actor, authorize, OPERATOR } from "./access";
import { hashPassword, type NewAccount } from "./accounts";
import { logActivity } from "./activity";
import { ROLE_WORDS } from "./members";
import { daysFromNow, hashOf, newSecret } from "./secrets";

export const VALID_DAYS = 14;
const SPENT = "This link has been used or revoked, or has run out. Ask for a new one.";

function stillOpen(): Prisma.InvitationWhereInput {
  return { usedAt: null, expiresAt: { gt: new Date() } };
}

function usable(token: string): Prisma.InvitationWhereInput {
  const notArchived = { OR: [{ projectId: null }, { project: { archivedAt: null } }] };
  return { tokenHash: hashOf(token), ...stillOpen(), ...notArchived };
}

async function createLink(
  grant: Partial<Pick<Invitation, "projectId" | "role" | "note" | "madeById">>,
): Promise<{ id: string; path: string }> {
  const token = newSecret();
  const { id } = await db().invitation.create({
    data: { tokenHash: hashOf(token), expiresAt: daysFromNow(VALID_DAYS), ...grant },
  });
  return { id, path: `/join/${token}` };
}

function described({ role, note }: Pick<Invitation, "role" | "note">): string {
  return `${ROLE_WORDS[role ?? "annotator"]}${note === null ? "" : ` (${note})`}`;
}

export async function invite(
  actor: Actor,
  projectId: string,
  role: Role,
  note: string | null = null,
): Promise<{ id: string; path: string; validDays: number }> {
  await authorize(actor, projectId, "manage");
  const link = await createLink({ projectId, role, note, madeById: accountIdOf(actor) });
  await logActivity(actor, projectId, `invited ${described({ role, note })}`);
  return { ...link, validDays: VALID_DAYS };
}

export interface OpenInvitation {
  id: string;
  role: Role;
  note: string | null;
  madeBy: string;
  expiresAt: string;
}

/** The links that still work, newest first. The links themselves are not kept. */
export async function listInvitations(actor: Actor, projectId: string): Promise<OpenInvitation[]> {
  await authorize(actor, projectId, "manage");
  const invitations = await db().invitation.findMany({
    where: { projectId, ...stillOpen() },
    include: { madeBy: { select: { name: true } } },
    orderBy: { id: "desc" },
  });
  return invitations.map(({ id, role, note, madeBy, expiresAt }) => ({
    id,
    role: role ?? "annotator",
    note,
    madeBy: (madeBy ?? OPERATOR).name,
    expiresAt: expiresAt.toISOString(),
  }));
}

export async function revokeInvitation(actor: Actor, projectId: string, id: string): Promise<void> {
  await authorize(actor, projectId, "manage");
  const [revoked] = await db().invitation.updateManyAndReturn({
    where: { id, projectId, ...stillOpen() },
    data: { expiresAt: new Date(0) },
  });
  if (!revoked) throw new ExpectedError("not_found", "This link has been used or revoked, or has run out.");
  await logActivity(actor, projectId, `revoked the invitation of ${described(revoked)}`);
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

function logJoining(actor: Actor, { projectId, role }: Invitation): Promise<void> {
  return logActivity(actor, projectId, role ? `joined as ${ROLE_WORDS[role]}` : "created the admin account");
}

export async function joinWithNewAccount(
  token: string,
  { password, ...account }: NewAccount,
): Promise<{ projectId: string | null }> {
  if (!(await describeInvitation(token))) throw new ExpectedError("not_found", SPENT);
  const passwordHash = await hashPassword(password);
  const { user, invitation } = await transaction(async (tx) => {
    const invitation = await spend(tx, token);
    const user = await tx.user.create({ data: { ...account, passwordHash, isAdmin: !invitation.projectId } });
    await admit(tx, invitation, user.id);
    return { user, invitation };
  }).catch((error: unknown) => {
    if (codeOf(error) !== "P2002") throw error;
    throw new ExpectedError(
      "conflict",
      `${account.email} has an account. Sign in, then open this link again.`,
    );
  });
  await logJoining(user, invitation);
  return { projectId: invitation.projectId };
}

export async function joinAs(actor: Actor, token: string): Promise<{ projectId: string | null }> {
  const invitation = await transaction(async (tx) => {
    const spent = await spend(tx, token);
    if (!spent.projectId)
      throw new ExpectedError("invalid", "This link creates a new account. Sign out first.");
    await admit(tx, spent, actor.id);
    return spent;
  });
  await logJoining(actor, invitation);
  return { projectId: invitation.projectId };
}

import { z } from "zod";
import { db, transaction } from "@/lib/platform/database/client";
import type { Role } from "@/lib/platform/database/generated/client";
import { ExpectedError } from "@/lib/platform/errors";
import { type Actor, authorize } from "./access";
import { ACTIVE } from "./accounts";
import { logActivity } from "./activity";

export const roleSchema = z.enum(["annotator", "lead"]);

export const ROLE_WORDS: Record<Role, string> = { annotator: "an annotator", lead: "a lead" };

export interface Member {
  id: string;
  name: string;
  email: string;
  role: Role | "admin";
}

/** Everyone who can open the project, which includes every admin. */
export async function listMembers(actor: Actor, projectId: string): Promise<Member[]> {
  await authorize(actor, projectId, "manage");
  const users = await db().user.findMany({
    where: { ...ACTIVE, OR: [{ isAdmin: true }, { memberships: { some: { projectId } } }] },
    include: { memberships: { where: { projectId } } },
    orderBy: { createdAt: "asc" },
  });
  return users.map(({ id, name, email, isAdmin, memberships }) => ({
    id,
    name,
    email,
    role: isAdmin ? "admin" : (memberships[0]?.role ?? "annotator"),
  }));
}

/** A null role takes the person out of the project. Their work stays. */
export async function setRole(
  actor: Actor,
  projectId: string,
  userId: string,
  role: Role | null,
): Promise<void> {
  await authorize(actor, projectId, "manage");
  if (userId === actor.id)
    throw new ExpectedError("invalid", "Ask another lead or an admin to change your own role.");
  const where = { projectId, userId };
  const { user, role: before } = await transaction(async (tx) => {
    const membership = await tx.membership.findFirst({ where, include: { user: true } });
    if (!membership) throw new ExpectedError("not_found", "This person is not in the project.");
    if (role) await tx.membership.updateMany({ where, data: { role } });
    else await tx.membership.deleteMany({ where });
    // Else they could let themselves back in.
    if (role !== "lead") await tx.invitation.deleteMany({ where: { projectId, madeById: userId } });
    return membership;
  });
  if (role === before) return;
  await logActivity(
    actor,
    projectId,
    role ? `made ${user.name} ${ROLE_WORDS[role]}` : `removed ${user.name}`,
  );
}

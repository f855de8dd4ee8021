import { z } from "zod";
import { db } from "@/lib/platform/database/client";
import type { Role } from "@/lib/platform/database/generated/client";
import { ExpectedError } from "@/lib/platform/errors";
import { type Actor, authorize } from "./access";

export const roleSchema = z.enum(["annotator", "lead"]);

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
    where: { archivedAt: null, OR: [{ isAdmin: true }, { memberships: { some: { projectId } } }] },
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
  const { count } = role
    ? await db().membership.updateMany({ where, data: { role } })
    : await db().membership.deleteMany({ where });
  if (count === 0) throw new ExpectedError("not_found", "This person is not in the project.");
}

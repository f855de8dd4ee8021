import { db } from "@/lib/platform/database/client";
import type { Item, Project, Role } from "@/lib/platform/database/generated/client";
import { ExpectedError } from "@/lib/platform/errors";
import { type Actor, authorize, may } from "@/lib/team/access";

/** A lead sees every item; an annotator those that they were given, and those with pairs to validate. */
export async function authorizeItem(
  actor: Actor,
  itemId: string,
): Promise<{ item: Item; project: Project; role: Role }> {
  const item = await db().item.findUnique({ where: { id: itemId } });
  if (!item) throw new ExpectedError("not_found", "There is no such clip.");
  const { project, role } = await authorize(actor, item.projectId, "view");
  if (!may(role, "seeAllItems") && !item.submissionId) {
    const given = await db().assignment.count({ where: { itemId, userId: actor.id } });
    if (given === 0) throw new ExpectedError("forbidden", "This clip has not been given to you.");
  }
  return { item, project, role };
}

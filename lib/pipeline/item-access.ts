import { db } from "@/lib/platform/database/client";
import type { Item, Project, Role } from "@/lib/platform/database/generated/client";
import { ExpectedError } from "@/lib/platform/errors";
import { type Actor, authorize, may, type ProjectAction } from "@/lib/team/access";

interface ItemAccess {
  item: Item;
  project: Project;
  role: Role;
}

export async function authorizeItemFor(
  actor: Actor,
  itemId: string,
  action: ProjectAction,
): Promise<ItemAccess> {
  const item = await db().item.findUnique({ where: { id: itemId } });
  if (!item) throw new ExpectedError("not_found", "There is no such clip.");
  return { item, ...(await authorize(actor, item.projectId, action)) };
}

/** A lead sees every item; an annotator those that they were given, and those with pairs to validate. */
export async function authorizeItem(actor: Actor, itemId: string): Promise<ItemAccess> {
  const access = await authorizeItemFor(actor, itemId, "view");
  if (!may(access.role, "seeAllItems") && access.item.verification === 0) {
    const given = await db().assignment.count({ where: { itemId, userId: actor.id } });
    if (given === 0) throw new ExpectedError("forbidden", "This clip has not been given to you.");
  }
  return access;
}

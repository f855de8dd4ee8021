import { db, type Prisma } from "@/lib/platform/database/client";
import type { Item, Project } from "@/lib/platform/database/generated/client";
import { ExpectedError } from "@/lib/platform/errors";
import { workflowOf } from "../assignment/workflow";
import { noteSighting, owedBy } from "../sightings";

function annotatedBy(userId: string): Prisma.ItemWhereInput {
  return { slots: { some: { measureOnly: false, assignment: { userId, state: { not: "reserved" } } } } };
}

/** The items whose pairs this person may see and decide on. */
export function validatableBy(project: Project, userId: string): Prisma.ItemWhereInput {
  return { NOT: [owedBy(userId), ...(workflowOf(project).validateOwn ? [] : [annotatedBy(userId)])] };
}

/** Call it before showing or deciding an item's pairs. */
export async function admitValidator(project: Project, item: Item, userId: string): Promise<void> {
  const count = (where: Prisma.ItemWhereInput): Promise<number> =>
    db().item.count({ where: { id: item.id, ...where } });
  if (!workflowOf(project).validateOwn && (await count(annotatedBy(userId))) > 0)
    throw new ExpectedError("forbidden", `You annotated "${item.key}", so someone else validates its pairs.`);
  const isAllTheirs = (await count({ submission: { assignment: { userId } } })) > 0;
  if (!isAllTheirs) await noteSighting(item.id, userId);
}

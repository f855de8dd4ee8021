import { db, Prisma } from "@/lib/platform/database/client";
import type { Item, Project } from "@/lib/platform/database/generated/client";
import { preparedRow } from "@/lib/platform/database/prepared";
import { ExpectedError } from "@/lib/platform/errors";
import { workflowOf } from "../assignment/workflow";
import { isOwedBy, noteSighting } from "../sightings";

/** Whether having annotated the row named `item` keeps this person from its pairs. */
function isBarred(project: Project, userId: string): Prisma.Sql {
  if (workflowOf(project).validateOwn) return Prisma.sql`false`;
  return Prisma.sql`EXISTS (
    SELECT FROM "Assignment" turn WHERE "itemId" = item.id AND "userId" = ${userId} AND state <> 'reserved'
      AND (SELECT NOT "measureOnly" FROM "Slot" WHERE "assignmentId" = turn.id))`;
}

/** Whether this person may see and decide on the pairs of the row named `item`. */
export function isValidatableBy(project: Project, userId: string): Prisma.Sql {
  return Prisma.sql`NOT (${isBarred(project, userId)} OR ${isOwedBy(userId)})`;
}

/** Call it before showing or deciding an item's pairs. */
export async function admitValidator(project: Project, item: Item, userId: string): Promise<void> {
  const found = await preparedRow<{ isBarred: boolean; isAllTheirs: boolean }>(
    db(),
    Prisma.sql`
      SELECT ${isBarred(project, userId)} AS "isBarred", EXISTS (
        SELECT FROM "Submission" submission JOIN "Assignment" turn ON turn.id = submission."assignmentId"
        WHERE submission.id = item."submissionId" AND turn."userId" = ${userId}) AS "isAllTheirs"
      FROM "Item" item WHERE id = ${item.id}`,
  );
  if (found.isBarred)
    throw new ExpectedError("forbidden", `You annotated "${item.key}", so someone else validates its pairs.`);
  if (!found.isAllTheirs) await noteSighting(item.id, userId);
}

import { db, Prisma, transaction, type Transaction } from "@/lib/platform/database/client";
import { ExpectedError } from "@/lib/platform/errors";
import { lockItem } from "./items";
import { shownKey } from "./procedure";

/** A clip that was only fetched ahead for someone was never theirs. */
export function newTo(userId: string): Prisma.ItemWhereInput {
  return {
    assignments: { none: { userId, state: { notIn: ["reserved", "released"] } } },
    sightings: { none: { userId } },
  };
}

/** The same in SQL, of the row named `item`, for handing it out. A question of a baseline tells part of a chain too. */
export function isNewTo(userId: string): Prisma.Sql {
  return Prisma.sql`
    NOT EXISTS (
      SELECT 1 FROM "Assignment" mine
      WHERE mine."itemId" = item.id AND mine."userId" = ${userId} AND mine.state NOT IN ('reserved', 'released'))
    AND NOT EXISTS (SELECT 1 FROM "Sighting" WHERE "itemId" = item.id AND "userId" = ${userId})
    AND NOT EXISTS (SELECT 1 FROM "BaselineQuestion" WHERE "itemId" = item.id AND "userId" = ${userId})`;
}

/** Items on which this person's own answers are still to come. */
export function owedBy(userId: string): Prisma.ItemWhereInput {
  const atWork: Prisma.AssignmentWhereInput = {
    userId,
    state: "leased",
    kind: { notIn: ["revision", "amendment"] },
    leadsNote: null,
  };
  return {
    OR: [
      { assignments: { some: atWork } },
      { slots: { some: { forUserId: userId, assignmentId: null } } },
      { slots: { some: { forUserId: userId, assignment: { state: "reserved" } } } },
    ],
  };
}

/** The same in SQL, of the row named `item`. */
export function isOwedBy(userId: string): Prisma.Sql {
  return Prisma.sql`(
    EXISTS (
      SELECT FROM "Assignment" WHERE "itemId" = item.id AND "userId" = ${userId} AND state = 'leased'
        AND kind NOT IN ('revision', 'amendment') AND "leadsNote" IS NULL)
    OR EXISTS (
      SELECT FROM "Slot" theirs WHERE "itemId" = item.id AND "forUserId" = ${userId}
        AND COALESCE((SELECT state = 'reserved' FROM "Assignment" WHERE id = theirs."assignmentId"), true)))`;
}

export async function hasSighted(tx: Transaction, itemId: string, userId: string): Promise<boolean> {
  return (await tx.sighting.count({ where: { itemId, userId } })) > 0;
}

/** Call it before showing someone other people's answers on an item. They are never given that item afterwards. */
export async function noteSighting(itemId: string, userId: string): Promise<void> {
  if (await hasSighted(db(), itemId, userId)) return;
  await transaction(async (tx) => {
    const item = await lockItem(tx, itemId);
    if ((await tx.item.count({ where: { id: itemId, ...owedBy(userId) } })) > 0) {
      const key = shownKey(await tx.project.findUniqueOrThrow({ where: { id: item.projectId } }), item);
      throw new ExpectedError(
        "conflict",
        `"${key}" is yours to annotate. Submit your own answers on it first.`,
      );
    }
    await tx.sighting.createMany({ data: { itemId, userId }, skipDuplicates: true });
  });
}

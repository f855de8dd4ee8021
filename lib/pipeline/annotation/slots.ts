import { Prisma, type Transaction } from "@/lib/platform/database/client";
import type { Assignment, Item } from "@/lib/platform/database/generated/client";
import { leaseEnd } from "./assignment";

/** For this long, nobody else fetches a reserved clip ahead. A claim may take it at any time, though last. */
const RESERVATION_MINUTES = 10;

export interface FreeSlot {
  itemId: string;
  n: number;
  assignmentId: string | null;
}

/** Finds and locks in one statement, so that two people never get one slot. */
export async function lockFreeSlot(
  tx: Transaction,
  { projectId, userId, purpose }: { projectId: string; userId: string; purpose: "claim" | "reserve" },
): Promise<FreeSlot | undefined> {
  // Fetching ahead never takes a clip from someone who has begun it, even with their lease run out.
  const unreserved = Prisma.sql`
    AND slot."freeAt" <= now() - make_interval(mins => ${RESERVATION_MINUTES})
    AND NOT EXISTS (SELECT 1 FROM "Assignment" held WHERE held.id = slot."assignmentId" AND held.state = 'leased')`;
  const [slot] = await tx.$queryRaw<FreeSlot[]>`
    SELECT slot."itemId", slot.n, slot."assignmentId"
    FROM "Slot" slot JOIN "Item" item ON item.id = slot."itemId"
    WHERE slot."projectId" = ${projectId} AND slot."freeAt" <= now() AND item.state = 'ready'
      AND NOT EXISTS (
        SELECT 1 FROM "Assignment" mine
        WHERE mine."itemId" = slot."itemId" AND mine."userId" = ${userId} AND mine.state NOT IN ('reserved', 'released'))
      ${purpose === "reserve" ? unreserved : Prisma.empty}
    ORDER BY slot."freeAt", slot.position
    LIMIT 1
    FOR NO KEY UPDATE OF slot, item SKIP LOCKED`;
  return slot;
}

/** Gives a locked slot to an assignment, and tells whoever had it that they no longer do. */
export async function fillSlot(tx: Transaction, slot: FreeSlot, assignment: Assignment): Promise<void> {
  const { itemId, n, assignmentId: earlier } = slot;
  if (earlier && earlier !== assignment.id) {
    await tx.assignment.updateMany({ where: { id: earlier, state: "leased" }, data: { state: "expired" } });
    await tx.assignment.updateMany({
      where: { id: earlier, state: "reserved" },
      data: { state: "released" },
    });
  }
  const isReserved = assignment.state === "reserved";
  await tx.slot.update({
    where: { itemId_n: { itemId, n } },
    data: { assignmentId: assignment.id, freeAt: isReserved ? new Date() : leaseEnd() },
  });
  if (!isReserved)
    await tx.item.updateMany({ where: { id: itemId, begunAt: null }, data: { begunAt: new Date() } });
}

/** Puts an assignment's slot back at the head of the queue. */
export async function vacateSlot(tx: Transaction, assignmentId: string): Promise<void> {
  await tx.slot.updateMany({ where: { assignmentId }, data: { assignmentId: null, freeAt: new Date(0) } });
}

/** Ends a reservation that can no longer be begun. */
export async function release(tx: Transaction, id: string): Promise<void> {
  await vacateSlot(tx, id);
  await tx.assignment.update({ where: { id }, data: { state: "released" } });
}

/**
 * Leases an assignment that is not leased yet, or no longer, where its drafts still stand and its item has a slot
 * for it. Call it under the item's lock. Returns whether it is leased now.
 */
export async function takeUp(tx: Transaction, item: Item, id: string): Promise<boolean> {
  await tx.$executeRaw`SELECT 1 FROM "Slot" WHERE "itemId" = ${item.id} FOR NO KEY UPDATE`;
  const { state, kind, userId, draftRunId } = await tx.assignment.findUniqueOrThrow({ where: { id } });
  if (kind !== "normal" || state === "submitted") return state === "leased";

  const slots = await tx.slot.findMany({
    where: { itemId: item.id, freeAt: { not: null } },
    orderBy: { n: "asc" },
  });
  const slot =
    slots.find(({ assignmentId }) => assignmentId === id) ??
    slots.find(({ freeAt }) => freeAt && freeAt <= new Date());
  const hadAnother = await tx.assignment.count({
    where: { itemId: item.id, userId, id: { not: id }, state: { in: ["leased", "submitted"] } },
  });
  if (slot && hadAnother === 0 && draftRunId === item.draftRunId) {
    await fillSlot(
      tx,
      slot,
      await tx.assignment.update({ where: { id }, data: { state: "leased", skipReason: null } }),
    );
    return true;
  }
  if (state === "reserved") await release(tx, id);
  return false;
}

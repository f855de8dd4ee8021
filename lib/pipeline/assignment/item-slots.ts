import type { Prisma, Transaction } from "@/lib/platform/database/client";
import type { Item, Slot } from "@/lib/platform/database/generated/client";
import { FREE_NOW, placeInQueue } from "./offer";

export type HeldSlot = Prisma.SlotGetPayload<{ include: { assignment: true } }>;

/** Call it, like the rest of this file, under the item's lock. */
export async function lockSlots(tx: Transaction, itemId: string): Promise<HeldSlot[]> {
  await tx.$executeRaw`SELECT 1 FROM "Slot" WHERE "itemId" = ${itemId} FOR NO KEY UPDATE`;
  return tx.slot.findMany({ where: { itemId }, orderBy: { n: "asc" }, include: { assignment: true } });
}

export async function addSlot(
  tx: Transaction,
  { id: itemId, projectId }: Item,
  terms: Partial<Pick<Slot, "isPlanned" | "measureOnly" | "blind" | "forUserId">>,
): Promise<void> {
  const { _max } = await tx.slot.aggregate({ where: { itemId }, _max: { n: true } });
  const position = placeInQueue(await tx.project.findUniqueOrThrow({ where: { id: projectId } }));
  await tx.slot.create({
    data: { itemId, projectId, n: (_max.n ?? 0) + 1, position, ...FREE_NOW, ...terms },
  });
}

/** Tells whoever has a slot that they no longer do. Their work is kept. */
export async function endTurnOn(
  tx: Transaction,
  { assignmentId: id }: Pick<Slot, "assignmentId">,
): Promise<void> {
  if (!id) return;
  await tx.assignment.updateMany({ where: { id, state: "leased" }, data: { state: "expired" } });
  await tx.assignment.updateMany({ where: { id, state: "reserved" }, data: { state: "released" } });
}

export async function removeSlot(tx: Transaction, slot: Slot): Promise<void> {
  await endTurnOn(tx, slot);
  await tx.slot.delete({ where: { itemId_n: { itemId: slot.itemId, n: slot.n } } });
}

import { Prisma, type Transaction } from "@/lib/platform/database/client";
import type { Assignment, Item, Slot } from "@/lib/platform/database/generated/client";
import { endTurnOn, lockSlots } from "../assignment/item-slots";
import { FREE_NOW } from "../assignment/offer";
import { IS_SCREENED_OUT, STAYS_IN_QUEUE } from "../screening/screened-out";
import { hasSighted, isNewTo } from "../sightings";
import { isHandedIn, leaseEnd } from "./assignment";

/** For this long, nobody else fetches a reserved clip ahead. A claim may take it at any time, though last. */
const RESERVATION_MINUTES = 10;

export type FreeSlot = Pick<Slot, "itemId" | "n" | "assignmentId" | "blind" | "forUserId">;

export interface Asker {
  projectId: string;
  userId: string;
}

export type Purpose = "claim" | "reserve";

/** A slot that was meant for someone who has left is anyone's. */
export const IS_FOR_ANYONE = Prisma.sql`
  (slot."forUserId" IS NULL OR NOT EXISTS (
    SELECT 1 FROM "User" person WHERE person.id = slot."forUserId" AND person."archivedAt" IS NULL
      AND (person."isAdmin" OR EXISTS (
        SELECT 1 FROM "Membership" WHERE "userId" = person.id AND "projectId" = slot."projectId"))))`;

/** Fetching ahead never takes a clip from someone who has begun it, even with their lease run out. */
const IS_UNRESERVED = Prisma.sql`
  slot."freeAt" <= now() - make_interval(mins => ${RESERVATION_MINUTES})
  AND NOT EXISTS (SELECT 1 FROM "Assignment" held WHERE held.id = slot."assignmentId" AND held.state = 'leased')`;

/** Where one of an item's slots is meant for this person, no other will do: nobody could fill theirs afterwards. */
function freeSlots({ projectId, userId }: Asker, whose: Prisma.Sql): Prisma.Sql {
  return Prisma.sql`
    FROM "Slot" slot JOIN "Item" item ON item.id = slot."itemId"
    WHERE slot."projectId" = ${projectId} AND slot."freeAt" <= now() AND item.state = 'ready'
      AND (item."begunAt" IS NOT NULL OR NOT ${IS_SCREENED_OUT})
      AND NOT EXISTS (
        SELECT 1 FROM "Slot" theirs
        WHERE theirs."itemId" = item.id AND theirs."forUserId" = ${userId} AND theirs.n <> slot.n)
      AND ${whose} AND ${isNewTo(userId)}`;
}

function openTo(asker: Asker): Prisma.Sql {
  return freeSlots(asker, Prisma.sql`(slot."forUserId" = ${asker.userId} OR ${IS_FOR_ANYONE})`);
}

export async function countClaimableItems(tx: Transaction, asker: Asker): Promise<number> {
  const [row] = await tx.$queryRaw<
    { count: number }[]
  >`SELECT count(DISTINCT item.id)::int AS count ${openTo(asker)}`;
  return row?.count ?? 0;
}

/** Finds and locks in one statement, so that two people never get one slot. Slots meant for this person come first. */
export async function lockFreeSlot(
  tx: Transaction,
  asker: Asker,
  purpose: Purpose,
): Promise<FreeSlot | undefined> {
  for (const whose of [Prisma.sql`slot."forUserId" = ${asker.userId}`, IS_FOR_ANYONE]) {
    const [slot] = await tx.$queryRaw<FreeSlot[]>`
      SELECT slot."itemId", slot.n, slot."assignmentId", slot.blind, slot."forUserId" ${freeSlots(asker, whose)}
        ${purpose === "reserve" ? Prisma.sql`AND ${IS_UNRESERVED}` : Prisma.empty}
      ORDER BY slot."freeAt", slot.position
      LIMIT 1
      FOR NO KEY UPDATE OF slot, item SKIP LOCKED`;
    if (slot) return slot;
  }
  return undefined;
}

/** Gives a locked slot to an assignment, and tells whoever had it that they no longer do. */
export async function fillSlot(tx: Transaction, slot: FreeSlot, assignment: Assignment): Promise<void> {
  const { itemId, n } = slot;
  if (slot.assignmentId !== assignment.id) await endTurnOn(tx, slot);
  const isReserved = assignment.state === "reserved";
  await tx.slot.update({
    where: { itemId_n: { itemId, n } },
    data: {
      assignmentId: assignment.id,
      freeAt: isReserved ? new Date() : leaseEnd(),
      forUserId: slot.forUserId === assignment.userId ? undefined : null,
    },
  });
  if (!isReserved)
    await tx.item.updateMany({ where: { id: itemId, begunAt: null }, data: { begunAt: new Date() } });
}

/** Puts an assignment's slot back at the head of the queue, for anyone. */
export async function vacateSlot(tx: Transaction, assignmentId: string): Promise<void> {
  await tx.slot.updateMany({ where: { assignmentId }, data: { ...FREE_NOW, forUserId: null } });
}

/** Ends a reservation that can no longer be begun. */
export async function release(tx: Transaction, id: string): Promise<void> {
  await tx.slot.updateMany({ where: { assignmentId: id }, data: FREE_NOW });
  await tx.assignment.update({ where: { id }, data: { state: "released" } });
}

function isOpenTo({ userId, blind }: Assignment, slot: Slot): boolean {
  const isFree = slot.freeAt !== null && slot.freeAt <= new Date();
  return isFree && (slot.forUserId ?? userId) === userId && (slot.blind ?? blind) === blind;
}

/**
 * Leases an assignment that is not leased yet, or no longer, where its drafts still stand and its item has a slot
 * for it. Call it under the item's lock. Returns whether it is leased now.
 */
export async function takeUp(tx: Transaction, item: Item, id: string): Promise<boolean> {
  const slots = await lockSlots(tx, item.id);
  const assignment = await tx.assignment.findUniqueOrThrow({ where: { id } });
  const { state, kind, userId, draftRunId, planted } = assignment;
  if ((kind !== "normal" && !planted) || isHandedIn(assignment)) return state === "leased";

  const theirs = slots.find(({ forUserId }) => forUserId === userId);
  const slot =
    slots.find(({ assignmentId }) => assignmentId === id) ??
    (theirs ? [theirs] : slots).find((each) => isOpenTo(assignment, each));
  const hasPlace = planted ? !theirs : slot !== undefined;
  const hadAnother = await tx.assignment.count({
    where: { itemId: item.id, userId, id: { not: id }, state: { in: ["leased", "submitted"] } },
  });
  const isSpoilt = state !== "leased" && (await hasSighted(tx, item.id, userId));
  const isOffered =
    item.begunAt !== null || (await tx.item.count({ where: { id: item.id, ...STAYS_IN_QUEUE } })) > 0;
  if (hasPlace && hadAnother === 0 && !isSpoilt && isOffered && draftRunId === item.draftRunId) {
    const leased = await tx.assignment.update({ where: { id }, data: { state: "leased", skipReason: null } });
    if (slot && !planted) await fillSlot(tx, slot, leased);
    return true;
  }
  if (state === "reserved") await release(tx, id);
  return false;
}

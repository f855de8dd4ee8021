import { MANY } from "@/lib/formats/count";
import { Prisma, type Transaction } from "@/lib/platform/database/client";
import type { Assignment, Item, Slot } from "@/lib/platform/database/generated/client";
import { type AsJson, prepared, preparedRow, withDates } from "@/lib/platform/database/prepared";
import { endTurnOn } from "../assignment/item-slots";
import { FREE_NOW } from "../assignment/offer";
import { IS_SCREENED_OUT } from "../screening/screened-out";
import { isNewTo } from "../sightings";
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
function suits(userId: string): Prisma.Sql {
  return Prisma.sql`
    item.state = 'ready' AND (item."begunAt" IS NOT NULL OR NOT ${IS_SCREENED_OUT})
    AND NOT EXISTS (
      SELECT 1 FROM "Slot" theirs
      WHERE theirs."itemId" = item.id AND theirs."forUserId" = ${userId} AND theirs.n <> slot.n)
    AND ${isNewTo(userId)}`;
}

function freeSlots({ projectId, userId }: Asker, whose: Prisma.Sql): Prisma.Sql {
  return Prisma.sql`
    FROM "Slot" slot JOIN "Item" item ON item.id = slot."itemId"
    WHERE slot."projectId" = ${projectId} AND slot."freeAt" <= now() AND ${whose} AND ${suits(userId)}`;
}

/** Up to `MANY`. Each item is judged in a subquery: given a join, Postgres reads whole tables to find the first few. */
export async function countClaimableItems(tx: Transaction, { projectId, userId }: Asker): Promise<number> {
  const { count } = await preparedRow<{ count: number }>(
    tx,
    Prisma.sql`
      SELECT count(*)::int AS count FROM (
        SELECT DISTINCT "itemId" FROM "Slot" slot
        WHERE "projectId" = ${projectId} AND "freeAt" <= now() AND ("forUserId" = ${userId} OR ${IS_FOR_ANYONE})
          AND (SELECT ${suits(userId)} FROM "Item" item WHERE item.id = slot."itemId")
        ORDER BY 1 LIMIT ${Prisma.raw(String(MANY))}) open`,
  );
  return count;
}

/** Finds and locks in one statement, so that two people never get one slot. Slots meant for this person come first. */
export async function lockFreeSlot(
  tx: Transaction,
  asker: Asker,
  purpose: Purpose,
): Promise<(FreeSlot & { item: Item }) | undefined> {
  const first = (whose: Prisma.Sql): Prisma.Sql => Prisma.sql`
    SELECT slot."itemId", slot.n, slot."assignmentId", slot.blind, slot."forUserId", to_json(item) AS item
      ${freeSlots(asker, whose)} ${purpose === "reserve" ? Prisma.sql`AND ${IS_UNRESERVED}` : Prisma.empty}
    ORDER BY slot."freeAt", slot.position
    LIMIT 1
    FOR NO KEY UPDATE OF slot, item SKIP LOCKED`;
  // Postgres runs the second search, and so takes its locks, only where the first finds nothing.
  const [slot] = await prepared<FreeSlot & { item: AsJson<Item> }>(
    tx,
    Prisma.sql`
      WITH own AS (${first(Prisma.sql`slot."forUserId" = ${asker.userId}`)}), anyones AS (${first(IS_FOR_ANYONE)})
      SELECT * FROM own UNION ALL SELECT * FROM anyones WHERE NOT EXISTS (SELECT FROM own)`,
  );
  return slot && { ...slot, item: withDates(slot.item) };
}

/** Gives a locked slot to an assignment, and tells whoever had it that they no longer do. */
export async function fillSlot(
  tx: Transaction,
  slot: FreeSlot,
  assignment: Pick<Assignment, "id" | "userId" | "state">,
): Promise<void> {
  const { itemId, n } = slot;
  if (slot.assignmentId !== assignment.id) await endTurnOn(tx, slot);
  const isReserved = assignment.state === "reserved";
  await prepared(
    tx,
    Prisma.sql`
      WITH begun AS (
        UPDATE "Item" SET "begunAt" = now() WHERE id = ${itemId} AND "begunAt" IS NULL AND ${!isReserved}::boolean)
      UPDATE "Slot" SET "assignmentId" = ${assignment.id}, "freeAt" = ${isReserved ? new Date() : leaseEnd()},
        "forUserId" = CASE WHEN "forUserId" = ${assignment.userId} THEN "forUserId" END
      WHERE "itemId" = ${itemId} AND n = ${n}`,
  );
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

type LockedSlot = FreeSlot & Pick<Slot, "freeAt">;

function isOpenTo({ userId, blind }: AsJson<Assignment>, slot: LockedSlot): boolean {
  const isFree = slot.freeAt !== null && slot.freeAt <= new Date();
  return isFree && (slot.forUserId ?? userId) === userId && (slot.blind ?? blind) === blind;
}

interface Prospects {
  assignment: AsJson<Assignment>;
  hadAnother: boolean;
  hasSighted: boolean;
  isScreenedOut: boolean;
}

function prospectsOf(tx: Transaction, id: string): Promise<Prospects> {
  const theirs = Prisma.sql`"itemId" = item.id AND "userId" = turn."userId"`;
  return preparedRow(
    tx,
    Prisma.sql`
      SELECT to_json(turn) AS assignment, ${IS_SCREENED_OUT} AS "isScreenedOut",
        EXISTS (SELECT FROM "Assignment" WHERE ${theirs} AND id <> turn.id AND state IN ('leased', 'submitted'))
          AS "hadAnother",
        EXISTS (SELECT FROM "Sighting" WHERE ${theirs}) AS "hasSighted"
      FROM "Assignment" turn JOIN "Item" item ON item.id = turn."itemId" WHERE turn.id = ${id}`,
  );
}

/**
 * Leases an assignment that is not leased yet, or no longer, where its drafts still stand and its item has a slot
 * for it. Call it under the item's lock. Returns whether it is leased now.
 */
export async function takeUp(tx: Transaction, item: Item, id: string): Promise<boolean> {
  const slots = await prepared<LockedSlot>(
    tx,
    Prisma.sql`
      SELECT "itemId", n, "assignmentId", blind, "forUserId", "freeAt" FROM "Slot" WHERE "itemId" = ${item.id}
      ORDER BY n FOR NO KEY UPDATE`,
  );
  const { assignment, hadAnother, hasSighted, isScreenedOut } = await prospectsOf(tx, id);
  const { state, kind, userId, draftRunId, planted } = assignment;
  if ((kind !== "normal" && !planted) || isHandedIn(assignment)) return state === "leased";

  const theirs = slots.find(({ forUserId }) => forUserId === userId);
  const slot =
    slots.find(({ assignmentId }) => assignmentId === id) ??
    (theirs ? [theirs] : slots).find((each) => isOpenTo(assignment, each));
  const hasPlace = planted ? !theirs : slot !== undefined;
  const isSpoilt = state !== "leased" && hasSighted;
  const isOffered = item.begunAt !== null || !isScreenedOut;
  if (hasPlace && !hadAnother && !isSpoilt && isOffered && draftRunId === item.draftRunId) {
    await prepared(
      tx,
      Prisma.sql`UPDATE "Assignment" SET state = 'leased', "skipReason" = NULL WHERE id = ${id}`,
    );
    if (slot && !planted) await fillSlot(tx, slot, { id, userId, state: "leased" });
    return true;
  }
  if (state === "reserved") await release(tx, id);
  return false;
}

import { db, transaction, type Transaction } from "@/lib/platform/database/client";
import { type Actor, authorize } from "@/lib/team/access";
import { type AssignmentView, getAssignment, leaseEnd } from "./assignment";

/** Why there is nothing to annotate. */
export type EmptyQueue = "no_clips" | "not_opened" | "with_others" | "all_done";

export type Claim = { assignment: AssignmentView } | { assignment: null; why: EmptyQueue };

interface FreeSlot {
  itemId: string;
  n: number;
  assignmentId: string | null;
}

/** Finds and locks in one statement, so that two people never get one slot. */
async function lockFreeSlot(
  tx: Transaction,
  projectId: string,
  userId: string,
): Promise<FreeSlot | undefined> {
  const [slot] = await tx.$queryRaw<FreeSlot[]>`
    SELECT slot."itemId", slot.n, slot."assignmentId"
    FROM "Slot" slot JOIN "Item" item ON item.id = slot."itemId"
    WHERE slot."projectId" = ${projectId} AND slot."freeAt" <= now() AND item.state = 'ready'
      AND NOT EXISTS (SELECT 1 FROM "Assignment" a WHERE a."itemId" = slot."itemId" AND a."userId" = ${userId})
    ORDER BY slot."freeAt", slot.position
    LIMIT 1
    FOR NO KEY UPDATE OF slot, item SKIP LOCKED`;
  return slot;
}

async function takeTurn(tx: Transaction, projectId: string, userId: string): Promise<string | undefined> {
  // Two tabs that ask at once get the same clip.
  await tx.$executeRaw`SELECT 1 FROM "User" WHERE id = ${userId} FOR NO KEY UPDATE`;
  const [held] = await tx.slot.updateManyAndReturn({
    where: { projectId, freeAt: { not: null }, assignment: { userId, state: "leased" } },
    data: { freeAt: leaseEnd() },
  });
  if (held?.assignmentId) return held.assignmentId;

  const slot = await lockFreeSlot(tx, projectId, userId);
  if (!slot) return undefined;
  const { itemId, n, assignmentId: lapsed } = slot;
  if (lapsed) await tx.assignment.update({ where: { id: lapsed }, data: { state: "expired" } });
  const { id } = await tx.assignment.create({ data: { itemId, userId } });
  await tx.slot.update({
    where: { itemId_n: { itemId, n } },
    data: { assignmentId: id, freeAt: leaseEnd() },
  });
  await tx.item.updateMany({ where: { id: itemId, begunAt: null }, data: { begunAt: new Date() } });
  return id;
}

async function whyEmpty(projectId: string): Promise<EmptyQueue> {
  const unopened = await db().item.count({ where: { projectId, openedAt: null, state: { not: "failed" } } });
  if (unopened > 0) return "not_opened";
  const slots = await db().slot.count({ where: { projectId }, select: { _all: true, freeAt: true } });
  if (slots._all === 0) return "no_clips";
  return slots.freeAt > 0 ? "with_others" : "all_done";
}

/** The clip that this person is on, or else the next one in the queue. */
export async function claimNext(actor: Actor, projectId: string): Promise<Claim> {
  await authorize(actor, projectId, "annotate");
  const id = await transaction((tx) => takeTurn(tx, projectId, actor.id));
  return id
    ? { assignment: await getAssignment(actor, id) }
    : { assignment: null, why: await whyEmpty(projectId) };
}

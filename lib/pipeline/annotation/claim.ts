import { db, transaction, type Transaction } from "@/lib/platform/database/client";
import type { Assignment } from "@/lib/platform/database/generated/client";
import { ExpectedError } from "@/lib/platform/errors";
import { type Actor, authorize } from "@/lib/team/access";
import { lockItem } from "../items";
import {
  type AssignmentView,
  authorizeAssignment,
  createAssignment,
  getAssignment,
  leaseEnd,
} from "./assignment";
import { fillSlot, lockFreeSlot, release, takeUp } from "./slots";

/** Why there is nothing to annotate. */
export type EmptyQueue = "no_clips" | "not_opened" | "skipped" | "with_others" | "all_done";

export type Claim = { assignment: AssignmentView } | { assignment: null; why: EmptyQueue };

interface Asker {
  projectId: string;
  userId: string;
}

/** Runs `work` alone for this person, so that two tabs that ask at once get the same clip. */
function inTurn<T>({ userId }: Asker, work: (tx: Transaction) => Promise<T>): Promise<T> {
  return transaction(async (tx) => {
    await tx.$executeRaw`SELECT 1 FROM "User" WHERE id = ${userId} FOR NO KEY UPDATE`;
    return work(tx);
  });
}

function held(
  tx: Transaction,
  { projectId, userId }: Asker,
  state: "leased" | "reserved",
): Promise<Pick<Assignment, "id" | "itemId" | "draftRunId"> | null> {
  return tx.assignment.findFirst({
    where: { userId, state, slot: { projectId } },
    orderBy: { createdAt: "asc" },
    select: { id: true, itemId: true, draftRunId: true },
  });
}

async function takeFreeSlot(
  tx: Transaction,
  asker: Asker,
  purpose: "claim" | "reserve",
): Promise<string | undefined> {
  const slot = await lockFreeSlot(tx, { ...asker, purpose });
  if (!slot) return undefined;
  const item = await tx.item.findUniqueOrThrow({ where: { id: slot.itemId } });
  const state = purpose === "claim" ? "leased" : "reserved";
  const assignment = await createAssignment(tx, item, { userId: asker.userId, state });
  await fillSlot(tx, slot, assignment);
  return assignment.id;
}

async function takeTurn(tx: Transaction, asker: Asker): Promise<string | undefined> {
  const leased = await held(tx, asker, "leased");
  if (leased) {
    const where = { assignmentId: leased.id, freeAt: { not: null } };
    const { count } = await tx.slot.updateMany({ where, data: { freeAt: leaseEnd() } });
    if (count > 0) return leased.id;
  }
  const reserved = await held(tx, asker, "reserved");
  if (reserved && (await takeUp(tx, await lockItem(tx, reserved.itemId), reserved.id))) return reserved.id;
  return takeFreeSlot(tx, asker, "claim");
}

async function reserve(tx: Transaction, asker: Asker): Promise<string | undefined> {
  const reserved = await held(tx, asker, "reserved");
  if (reserved) {
    const { draftRunId } = await lockItem(tx, reserved.itemId);
    if (draftRunId === reserved.draftRunId) return reserved.id;
    await release(tx, reserved.id);
  }
  return takeFreeSlot(tx, asker, "reserve");
}

async function whyEmpty({ projectId, userId }: Asker): Promise<EmptyQueue> {
  const skipped = { assignments: { some: { userId, state: "skipped" as const, kind: "normal" as const } } };
  if ((await db().slot.count({ where: { projectId, freeAt: { lte: new Date() }, item: skipped } })) > 0)
    return "skipped";
  const unopened = await db().item.count({ where: { projectId, openedAt: null, state: { not: "failed" } } });
  if (unopened > 0) return "not_opened";
  const slots = await db().slot.count({ where: { projectId }, select: { _all: true, freeAt: true } });
  if (slots._all === 0) return "no_clips";
  return slots.freeAt > 0 ? "with_others" : "all_done";
}

/** The clip that this person is on, or else the next one in the queue. */
export async function claimNext(actor: Actor, projectId: string): Promise<Claim> {
  await authorize(actor, projectId, "annotate");
  const asker = { projectId, userId: actor.id };
  const id = await inTurn(asker, (tx) => takeTurn(tx, asker));
  return id
    ? { assignment: await getAssignment(actor, id) }
    : { assignment: null, why: await whyEmpty(asker) };
}

/** The clip after this one, to be fetched ahead. It does not count as begun, and a claim can still take it. */
export async function reserveNext(
  actor: Actor,
  projectId: string,
): Promise<{ assignment: AssignmentView | null }> {
  await authorize(actor, projectId, "annotate");
  const asker = { projectId, userId: actor.id };
  const id = await inTurn(asker, (tx) => reserve(tx, asker));
  return { assignment: id ? await getAssignment(actor, id) : null };
}

/** Begins a reserved clip, or takes back one that was skipped or left too long. */
export async function startAssignment(actor: Actor, assignmentId: string): Promise<AssignmentView> {
  const { item } = await authorizeAssignment(actor, assignmentId);
  if (!(await transaction(async (tx) => takeUp(tx, await lockItem(tx, item.id), assignmentId)))) {
    throw new ExpectedError(
      "conflict",
      `"${item.key}" is no longer open to you: it is submitted, or someone else has it.`,
    );
  }
  return getAssignment(actor, assignmentId);
}

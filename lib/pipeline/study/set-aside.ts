import { db, transaction, type Transaction } from "@/lib/platform/database/client";
import type { Assignment, Item, Project } from "@/lib/platform/database/generated/client";
import { ExpectedError } from "@/lib/platform/errors";
import { type Actor, authorize } from "@/lib/team/access";
import { logActivity } from "@/lib/team/activity";
import { vacateSlot } from "../annotation/slots";
import { addSlot, endTurnOn, type HeldSlot, lockSlots, removeSlot } from "../assignment/item-slots";
import { peopleFor, workflowOf } from "../assignment/workflow";
import { lockItem } from "../items";
import { REAL_WORK } from "../opinions";
import { procedureOf, shownKey } from "../procedure";

type Theirs = Pick<Assignment, "itemId" | "userId">;

/** An item that still has its number of people without this record asks for nobody more. */
async function givePlaceUp(tx: Transaction, project: Project, item: Item, { userId }: Theirs): Promise<void> {
  const slots = await lockSlots(tx, item.id);
  const slot = slots.find(({ assignment, freeAt }) => assignment?.userId === userId && freeAt === null);
  if (!slot?.assignmentId) return;
  const planned = slots.filter(({ isPlanned }) => isPlanned).length;
  if (slot.isPlanned && planned > peopleFor(item.ordinal ?? 0, workflowOf(project)))
    await removeSlot(tx, slot);
  else await vacateSlot(tx, slot.assignmentId);
}

function isUnbegun({ assignment, forUserId }: HeldSlot): boolean {
  return forUserId === null && (assignment === null || assignment.state === "reserved");
}

/** Whoever has begun in its place keeps theirs, and the item then has one person more. */
async function takePlaceBack(tx: Transaction, item: Item, theirs: Theirs): Promise<void> {
  const record = await tx.assignment.findFirst({
    where: { ...theirs, state: "submitted", kind: { in: ["normal", "amendment"] } },
    orderBy: { submission: { createdAt: "desc" } },
  });
  if (!record) return;
  if (!(await lockSlots(tx, item.id)).some(isUnbegun)) await addSlot(tx, item, {});
  const slot = (await lockSlots(tx, item.id)).find(isUnbegun);
  if (!slot) return;
  await endTurnOn(tx, slot);
  await tx.slot.update({
    where: { itemId_n: { itemId: item.id, n: slot.n } },
    data: { assignmentId: record.id, freeAt: null },
  });
}

/** Leaves a study's record out of reports and exports, or brings it back. Nothing is deleted. Safe to repeat. */
export async function setRecordAside(
  actor: Actor,
  projectId: string,
  assignmentId: string,
  isSetAside: boolean,
): Promise<void> {
  const { project } = await authorize(actor, projectId, "review");
  if (procedureOf(project).isAdjudicated)
    throw new ExpectedError(
      "invalid",
      "Only a study's records can be set aside. Here, send work back in review.",
    );
  const theirs = await db().assignment.findFirst({
    where: { id: assignmentId, kind: REAL_WORK.kind, item: { projectId }, submission: { isNot: null } },
    select: { itemId: true, userId: true },
  });
  if (!theirs) throw new ExpectedError("not_found", "This project has no such record.");

  const changed = await transaction(async (tx) => {
    const item = await lockItem(tx, theirs.itemId);
    if ((await tx.assignment.count({ where: { id: assignmentId, isSetAside } })) > 0) return undefined;
    await (isSetAside ? givePlaceUp(tx, project, item, theirs) : takePlaceBack(tx, item, theirs));
    // Every version of it, so that neither an earlier one nor a change under way stands in for it.
    await tx.assignment.updateMany({ where: theirs, data: { isSetAside } });
    return item;
  });
  if (!changed) return;
  const did = isSetAside ? "set aside" : "brought back";
  await logActivity(actor, projectId, `${did} a record on “${shownKey(project, changed)}”`);
}

import { db, transaction, type Transaction } from "@/lib/platform/database/client";
import type { Project, Slot } from "@/lib/platform/database/generated/client";
import { type Actor, authorize } from "@/lib/team/access";
import { logActivity } from "@/lib/team/activity";
import { lockItem } from "../items";
import { procedureOf } from "../procedure";
import { reconsider } from "../review/reconsider";
import { addSlot, lockSlots, removeSlot } from "./item-slots";
import { peopleFor, type Workflow, workflowOf } from "./workflow";

type SlotAsHeld = Slot & { assignment: { state: string } | null };

interface Refit {
  add: number;
  remove: SlotAsHeld[];
  /** Those whose `measureOnly` is to change. */
  turn: SlotAsHeld[];
}

function isUntouched({ assignment, forUserId }: SlotAsHeld): boolean {
  return forUserId === null && (assignment === null || assignment.state === "reserved");
}

/** Work that someone has begun is never taken away, and an item keeps one slot that counts. */
function refitOf(ordinal: number, slots: readonly SlotAsHeld[], workflow: Workflow): Refit {
  const planned = slots.filter(({ isPlanned }) => isPlanned);
  const counting = slots.filter(({ measureOnly }) => !measureOnly);
  const main = counting.find((slot) => !isUntouched(slot)) ?? counting[0];
  const spare = planned.filter((slot) => slot !== main && isUntouched(slot));
  const missing = peopleFor(ordinal, workflow) - planned.length;
  const remove = missing < 0 ? spare.slice(missing) : [];
  const turn = spare.filter(
    (slot) => !remove.includes(slot) && slot.measureOnly !== workflow.extrasMeasureOnly,
  );
  return { add: Math.max(missing, 0), remove, turn };
}

async function refitItem(tx: Transaction, project: Project, itemId: string): Promise<void> {
  const item = await lockItem(tx, itemId);
  const workflow = workflowOf(project);
  const measureOnly = workflow.extrasMeasureOnly;
  const { add, remove, turn } = refitOf(item.ordinal ?? 0, await lockSlots(tx, itemId), workflow);
  for (let n = 0; n < add; n++) await addSlot(tx, item, { measureOnly });
  for (const slot of remove) await removeSlot(tx, slot);
  await tx.slot.updateMany({ where: { itemId, n: { in: turn.map(({ n }) => n) } }, data: { measureOnly } });
  if (item.begunAt && remove.length + turn.length > 0) await reconsider(tx, project, item);
}

/** An adjudicated item whose work is all in is left as it is: asking again there is a second opinion. */
async function refitItems(project: Project): Promise<void> {
  const freeAt = procedureOf(project).isAdjudicated ? { not: null } : undefined;
  const items = await db().item.findMany({
    where: { projectId: project.id, slots: { some: { freeAt, isPlanned: true } } },
    select: { id: true, ordinal: true, slots: { include: { assignment: { select: { state: true } } } } },
    orderBy: { ordinal: "asc" },
  });
  for (const { id, ordinal, slots } of items) {
    const { add, remove, turn } = refitOf(ordinal ?? 0, slots, workflowOf(project));
    if (add + remove.length + turn.length > 0) await transaction((tx) => refitItem(tx, project, id));
  }
}

export async function getWorkflow(actor: Actor, projectId: string): Promise<Workflow> {
  return workflowOf((await authorize(actor, projectId, "assign")).project);
}

/** Where it is cut short, calling it again finishes the job. */
export async function changeWorkflow(
  actor: Actor,
  projectId: string,
  changes: Partial<Workflow>,
): Promise<Workflow> {
  await authorize(actor, projectId, "assign");
  await db().$executeRaw`
    UPDATE "Project" SET workflow = workflow || ${JSON.stringify(changes)}::jsonb WHERE id = ${projectId}`;
  const project = await db().project.findUniqueOrThrow({ where: { id: projectId } });
  await refitItems(project);
  await logActivity(actor, projectId, "changed how work is assigned and checked");
  return workflowOf(project);
}

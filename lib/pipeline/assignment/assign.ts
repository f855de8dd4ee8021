import { z } from "zod";
import { counted } from "@/lib/formats/count";
import { db, transaction, type Transaction } from "@/lib/platform/database/client";
import type { Item, Project } from "@/lib/platform/database/generated/client";
import { ExpectedError } from "@/lib/platform/errors";
import { type Actor, authorize } from "@/lib/team/access";
import { ACTIVE } from "@/lib/team/accounts";
import { logActivity } from "@/lib/team/activity";
import { type FreeSlot, IS_FOR_ANYONE, release } from "../annotation/slots";
import { authorizeItemFor } from "../item-access";
import { lockItem } from "../items";
import { reconsider } from "../review/reconsider";
import { STAYS_IN_QUEUE } from "../screening/screened-out";
import { newTo } from "../sightings";
import { addSlot, endTurnOn, lockSlots, removeSlot } from "./item-slots";
import { FREE_NOW } from "./offer";

const MAX_AT_ONCE = 1000;

const itemIdsSchema = z.array(z.uuid()).min(1).max(MAX_AT_ONCE);
const termsSchema = z.object({
  measureOnly: z
    .boolean()
    .default(false)
    .describe("It counts for agreement, and verifies or reopens nothing."),
  blind: z.boolean().optional().describe("Left out, the project's share decides."),
});

export const assignSchema = termsSchema.extend({
  itemIds: itemIdsSchema,
  userId: z.uuid().optional().describe("Left out, each clip gets one more place, for anyone."),
});
export const sampleSchema = termsSchema.extend({ count: z.int().min(1).max(MAX_AT_ONCE) });
export const pilotSchema = z.object({ itemIds: itemIdsSchema, isPilot: z.boolean() });

export interface Assigned {
  assigned: number;
  passedOver: { clip: string; why: string }[];
}

type Order = Omit<z.infer<typeof assignSchema>, "itemIds">;

/** One that anyone could claim now: untouched, only fetched ahead, abandoned, or meant for someone who has left. */
async function findOpenSlot(
  tx: Transaction,
  itemId: string,
  measureOnly: boolean,
): Promise<FreeSlot | undefined> {
  const [slot] = await tx.$queryRaw<FreeSlot[]>`
    SELECT slot.* FROM "Slot" slot
    WHERE slot."itemId" = ${itemId} AND slot."measureOnly" = ${measureOnly}
      AND slot."freeAt" <= clock_timestamp() AND ${IS_FOR_ANYONE}
    ORDER BY slot."freeAt", slot.n LIMIT 1`;
  return slot;
}

/** Returns why not, where it cannot be done. */
async function assignOne(
  tx: Transaction,
  project: Project,
  item: Item,
  order: Order,
): Promise<string | undefined> {
  const { userId, measureOnly, blind } = order;
  if (!item.openedAt) return "It is not open to annotators yet.";
  if ((await tx.item.count({ where: { id: item.id, ...STAYS_IN_QUEUE } })) === 0)
    return "It is screened out.";
  const slots = await lockSlots(tx, item.id);
  if (userId) {
    if (slots.some(({ forUserId }) => forUserId === userId)) return "It is assigned to them already.";
    if ((await tx.item.count({ where: { id: item.id, ...newTo(userId) } })) === 0)
      return "They have had it, or have seen others' answers on it.";
    const fetchedAhead = await tx.assignment.findMany({
      where: { itemId: item.id, userId, state: "reserved" },
    });
    for (const { id } of fetchedAhead) await release(tx, id);
    const open = await findOpenSlot(tx, item.id, measureOnly);
    if (open) {
      await endTurnOn(tx, open);
      const where = { itemId_n: { itemId: item.id, n: open.n } };
      await tx.slot.update({ where, data: { ...FREE_NOW, forUserId: userId, blind } });
      return undefined;
    }
  }
  await addSlot(tx, item, { isPlanned: false, measureOnly, blind, forUserId: userId });
  // An open review now waits for these answers too.
  if ((await tx.review.count({ where: { itemId: item.id, isOpen: true } })) > 0)
    await reconsider(tx, project, item);
  return undefined;
}

async function assignEach(project: Project, itemIds: string[], order: Order): Promise<Assigned> {
  const items = await db().item.findMany({
    where: { projectId: project.id, id: { in: itemIds } },
    orderBy: { ordinal: "asc" },
  });
  if (items.length < new Set(itemIds).size)
    throw new ExpectedError("invalid", "itemIds: some of these are not clips of this project.");
  const passedOver: Assigned["passedOver"] = [];
  for (const { id, key } of items) {
    const why = await transaction(async (tx) => assignOne(tx, project, await lockItem(tx, id), order));
    if (why) passedOver.push({ clip: key, why });
  }
  return { assigned: items.length - passedOver.length, passedOver };
}

/** Gives a person a place on each clip that nobody has taken, or else a new one. */
export async function assignClips(
  actor: Actor,
  projectId: string,
  { itemIds, ...order }: z.infer<typeof assignSchema>,
): Promise<Assigned> {
  const { project } = await authorize(actor, projectId, "assign");
  const inProject = { ...ACTIVE, OR: [{ isAdmin: true }, { memberships: { some: { projectId } } }] };
  const person = order.userId && (await db().user.findFirst({ where: { id: order.userId, ...inProject } }));
  if (person === null) throw new ExpectedError("invalid", "userId: this person is not in the project.");
  const result = await assignEach(project, itemIds, order);
  const clips = counted(result.assigned, "clip");
  if (result.assigned > 0)
    await logActivity(
      actor,
      projectId,
      person ? `assigned ${clips} to ${person.name}` : `asked for another opinion on ${clips}`,
    );
  return result;
}

/** Draws at random among the verified clips that one person annotated and nobody else is asked to. */
export async function askSecondOpinions(
  actor: Actor,
  projectId: string,
  { count, ...terms }: z.infer<typeof sampleSchema>,
): Promise<Assigned> {
  await authorize(actor, projectId, "assign");
  const drawn = await db().$queryRaw<{ id: string }[]>`
    SELECT id FROM "Item" item
    WHERE "projectId" = ${projectId} AND verification > 0 AND (SELECT count(*) FROM "Slot" WHERE "itemId" = item.id) = 1
    ORDER BY random() LIMIT ${count}`;
  if (drawn.length === 0)
    throw new ExpectedError(
      "conflict",
      "No verified clip has just one annotator, so there is none to ask about.",
    );
  return assignClips(actor, projectId, { itemIds: drawn.map(({ id }) => id), ...terms });
}

/** Takes a place from whoever has it or is meant to, and then returns it to the queue or does away with it. */
export async function withdrawSlot(
  actor: Actor,
  itemId: string,
  n: number,
  then: "requeue" | "remove",
): Promise<void> {
  const { project, item } = await authorizeItemFor(actor, itemId, "assign");
  await transaction(async (tx) => {
    const locked = await lockItem(tx, itemId);
    const slots = await lockSlots(tx, itemId);
    const slot = slots.find((each) => each.n === n);
    if (!slot) throw new ExpectedError("not_found", `"${item.key}" has no such place.`);
    if (slot.freeAt === null) throw new ExpectedError("conflict", "That work has been submitted.");
    if (then === "requeue") {
      await endTurnOn(tx, slot);
      await tx.slot.update({ where: { itemId_n: { itemId, n } }, data: { ...FREE_NOW, forUserId: null } });
      return;
    }
    if (!slots.some((other) => other !== slot && !other.measureOnly))
      throw new ExpectedError("conflict", `"${item.key}" needs one annotator whose answers count.`);
    await removeSlot(tx, slot);
    await reconsider(tx, project, locked);
  });
  const did = then === "requeue" ? "returned to the queue" : "removed";
  await logActivity(actor, project.id, `${did} a place on “${item.key}”`);
}

export async function markPilot(
  actor: Actor,
  projectId: string,
  { itemIds, isPilot }: z.infer<typeof pilotSchema>,
): Promise<{ marked: number }> {
  await authorize(actor, projectId, "assign");
  const { count } = await db().item.updateMany({
    where: { projectId, id: { in: itemIds } },
    data: { isPilot },
  });
  await logActivity(actor, projectId, `marked ${counted(count, "clip")} as ${isPilot ? "" : "not "}pilot`);
  return { marked: count };
}

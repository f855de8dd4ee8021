import { z } from "zod";
import { transaction, type Transaction } from "@/lib/platform/database/client";
import type { Item, Project } from "@/lib/platform/database/generated/client";
import { toJson } from "@/lib/platform/database/json";
import { ExpectedError } from "@/lib/platform/errors";
import { pointOn, WHOLE_ITEM } from "@/lib/protocols/review/points";
import { textSchema } from "@/lib/protocols/text-schema";
import type { Actor } from "@/lib/team/access";
import { logActivity } from "@/lib/team/activity";
import { leaseEnd } from "../annotation/assignment";
import { copyAssignment } from "../annotation/copy";
import { lockSlots } from "../assignment/item-slots";
import { authorizeItemFor } from "../item-access";
import { lockItem } from "../items";
import { noteSighting } from "../sightings";
import { reconsider, reconsiderAfresh } from "./reconsider";
import { inReview } from "./rulings";
import { standingAnswers } from "./standing";

export const reopenSchema = z.object({
  part: z
    .union([z.uuid(), z.literal(WHOLE_ITEM)])
    .describe("An episode's id, or `item` for the clip as a whole."),
});

export const sendBackSchema = z.object({ submissionId: z.uuid(), note: textSchema(2000) });

/** Call it under the item's lock. */
export async function putInReview(
  tx: Transaction,
  project: Project,
  item: Item,
  part: string,
): Promise<void> {
  const itemId = item.id;
  const open = await tx.review.findFirst({ where: { itemId, isOpen: true } });
  if (open) {
    await tx.review.update({
      where: { id: open.id },
      data: { mustSee: [...new Set([...open.mustSee, part])] },
    });
    await tx.ruling.deleteMany({ where: { reviewId: open.id, point: pointOn(part, "verified") } });
  } else {
    const standing = toJson(await standingAnswers(tx, item));
    await tx.review.create({
      data: { projectId: project.id, itemId, reason: "reopened", standing, mustSee: [part] },
    });
  }
  await reconsider(tx, project, item);
}

/** Puts a verified chain in the review queue. It stays verified as it is until a lead passes it again. */
export async function reopen(
  actor: Actor,
  itemId: string,
  { part }: z.infer<typeof reopenSchema>,
): Promise<void> {
  const {
    project,
    item: { key },
  } = await authorizeItemFor(actor, itemId, "review");
  await noteSighting(itemId, actor.id);
  await transaction(async (tx) => {
    const item = await lockItem(tx, itemId);
    if (item.verification === 0) throw new ExpectedError("conflict", `Nothing on "${key}" is verified yet.`);
    if (part !== WHOLE_ITEM && (await tx.episode.count({ where: { id: part, itemId } })) === 0)
      throw new ExpectedError("not_found", "This clip has no such chain.");
    await putInReview(tx, project, item, part);
  });
  await logActivity(actor, project.id, `reopened ${part === WHOLE_ITEM ? "" : "a chain of "}“${key}”`);
}

/** Gives a person a copy of their answers to do again. The review waits for it; the first answers are kept. */
export async function sendBack(
  actor: Actor,
  itemId: string,
  { submissionId, note }: z.infer<typeof sendBackSchema>,
): Promise<void> {
  const { project, item } = await inReview(actor, itemId, async (tx, hearing) => {
    const source = await tx.assignment.findFirst({
      where: {
        itemId,
        submission: { id: submissionId },
        slot: { measureOnly: false },
        user: { isModel: false },
      },
    });
    if (!source)
      throw new ExpectedError("conflict", "Only a person's latest answers that count can be sent back.");
    const { userId } = source;
    await lockSlots(tx, itemId);
    const copy = await copyAssignment(tx, hearing.item, source, { kind: "normal", leadsNote: note });
    await tx.assignment.updateMany({
      where: { itemId, userId, state: "submitted" },
      data: { state: "sent_back" },
    });
    await tx.slot.update({
      where: { assignmentId: source.id },
      data: { assignmentId: copy.id, forUserId: userId, freeAt: leaseEnd(), isSettled: false },
    });
    await reconsiderAfresh(tx, hearing.project, hearing.item);
  });
  await logActivity(actor, project.id, `sent work on “${item.key}” back`);
}

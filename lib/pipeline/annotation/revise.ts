import { db, transaction, type Transaction } from "@/lib/platform/database/client";
import type { Assignment, Item } from "@/lib/platform/database/generated/client";
import { ExpectedError } from "@/lib/platform/errors";
import { type Actor, may } from "@/lib/team/access";
import { authorizeItem } from "../item-access";
import { lockItem } from "../items";
import { procedureOf, shownKey } from "../procedure";
import { noteSighting } from "../sightings";
import { type AnyAssignment, getAssignment } from "./assignment";
import { whoBuiltOn } from "./built-on";
import { copyAssignment, copyStanding } from "./copy";

const BUILT_ON = {
  combined: "Others have worked on this clip. Only a lead can change its chains.",
  validated: "Someone else has validated this clip's pairs. Only a lead can change its chains now.",
  seen: "You have since seen what raters must not, so your answers stay as you gave them.",
  authored: "An author's own answers stay as they were given.",
};

async function amend(tx: Transaction, item: Item, userId: string): Promise<Assignment> {
  const mine = { itemId: item.id, userId };
  // In a study, work that came in after its slot went to someone else is a record like any other.
  const source =
    (await tx.assignment.findFirst({ where: { ...mine, slot: { freeAt: null } } })) ??
    (await tx.assignment.findFirstOrThrow({
      where: { ...mine, state: "submitted" },
      orderBy: { submission: { createdAt: "desc" } },
    }));
  const open = await tx.assignment.findFirst({
    where: { ...mine, kind: "amendment", state: "leased", basedOn: { assignmentId: source.id } },
  });
  return open ?? copyAssignment(tx, item, source, { kind: "amendment" });
}

async function revise(tx: Transaction, item: Item, userId: string): Promise<Assignment> {
  if ((await tx.review.count({ where: { itemId: item.id, isOpen: true } })) > 0)
    throw new ExpectedError("conflict", `"${item.key}" is in review. Settle it there first.`);
  const open = await tx.assignment.findFirst({
    where: {
      itemId: item.id,
      userId,
      kind: "revision",
      state: "leased",
      basedOnVerification: item.verification,
    },
  });
  return open ?? copyStanding(tx, item, userId);
}

/**
 * Opens a copy of submitted answers, which keep standing until the copy is submitted and are never overwritten.
 * Anyone may change their own until someone builds on them; after that, a lead may change what is verified.
 * In a study, everyone changes their own alone.
 */
export async function startRevision(actor: Actor, itemId: string): Promise<AnyAssignment> {
  const { item, project, role } = await authorizeItem(actor, itemId);
  const { isAdjudicated } = procedureOf(project);
  const userId = isAdjudicated ? undefined : actor.id;
  if ((await db().submission.count({ where: { assignment: { itemId, userId } } })) === 0) {
    const message = isAdjudicated
      ? "Nobody has submitted this clip yet."
      : `You have submitted nothing on "${shownKey(project, item)}".`;
    throw new ExpectedError("conflict", message);
  }
  const builtOn = await whoBuiltOn(db(), itemId, actor.id);
  if (builtOn && !(isAdjudicated && may(role, "reviseOthers")))
    throw new ExpectedError("forbidden", BUILT_ON[builtOn]);
  if (builtOn && item.verification === 0)
    throw new ExpectedError("conflict", `Nothing on "${item.key}" is verified yet.`);
  if (builtOn) await noteSighting(itemId, actor.id);
  const { id } = await transaction(async (tx) =>
    (builtOn ? revise : amend)(tx, await lockItem(tx, itemId), actor.id),
  );
  return getAssignment(actor, id);
}

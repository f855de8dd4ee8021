import { Prisma, transaction, type Transaction } from "@/lib/platform/database/client";
import type { Assignment, Item } from "@/lib/platform/database/generated/client";
import { ExpectedError } from "@/lib/platform/errors";
import { type Actor, may } from "@/lib/team/access";
import { authorizeItem } from "../item-access";
import { lockItem } from "../items";
import { type AssignmentView, createAssignment, getAssignment } from "./assignment";
import { whoBuiltOn } from "./built-on";

const BUILT_ON = {
  revised: "Someone else verified these chains. Only a lead can change them.",
  validated: "Someone else has validated this clip's pairs. Only a lead can change its chains now.",
};

/** Fixes to the subtitles are not copied: they are in the item's tracks by now. */
async function copyOf(tx: Transaction, item: Item, from: Assignment, userId: string): Promise<string> {
  const { id: assignmentId } = await createAssignment(tx, item, {
    userId,
    kind: "revision",
    basedOnId: item.submissionId,
    unsuitable: from.unsuitable,
    roster: from.roster ?? undefined,
  });
  const annotations = await tx.annotation.findMany({ where: { assignmentId: from.id } });
  const verdicts = await tx.verdict.findMany({ where: { assignmentId: from.id } });
  await tx.annotation.createMany({
    data: annotations.map((annotation) => ({
      ...annotation,
      assignmentId,
      evidence: annotation.evidence ?? {},
      activeMs: 0,
    })),
  });
  await tx.verdict.createMany({
    data: verdicts.map((verdict) => ({ ...verdict, assignmentId, value: verdict.value ?? Prisma.DbNull })),
  });
  return assignmentId;
}

/**
 * Opens a copy of the answers that stand on an item. They keep standing until the copy is submitted, and are
 * never overwritten. An annotator may change their own until someone builds on them; a lead, anyone's.
 */
export async function startRevision(actor: Actor, itemId: string): Promise<AssignmentView> {
  const { role } = await authorizeItem(actor, itemId);
  const id = await transaction(async (tx) => {
    const item = await lockItem(tx, itemId);
    const { submissionId } = item;
    if (!submissionId) throw new ExpectedError("conflict", "Nobody has submitted this clip yet.");
    const standing = await tx.assignment.findFirstOrThrow({ where: { submission: { id: submissionId } } });
    const builtOn = may(role, "reviseOthers") ? undefined : await whoBuiltOn(tx, item, actor.id);
    if (builtOn) throw new ExpectedError("forbidden", BUILT_ON[builtOn]);
    const open = await tx.assignment.findFirst({
      where: { itemId, userId: actor.id, basedOnId: submissionId, state: "leased" },
    });
    return open?.id ?? (await copyOf(tx, item, standing, actor.id));
  });
  return getAssignment(actor, id);
}

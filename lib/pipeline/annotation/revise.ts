import { Prisma, transaction, type Transaction } from "@/lib/platform/database/client";
import type { Assignment } from "@/lib/platform/database/generated/client";
import { ExpectedError } from "@/lib/platform/errors";
import { type Actor, may } from "@/lib/team/access";
import { authorizeItem } from "../item-access";
import { lockItem } from "../items";
import { type AssignmentView, getAssignment } from "./assignment";

async function copyOf(tx: Transaction, from: Assignment, userId: string, basedOnId: string): Promise<string> {
  const { id: assignmentId } = await tx.assignment.create({
    data: {
      itemId: from.itemId,
      userId,
      kind: "revision",
      basedOnId,
      unsuitable: from.unsuitable,
      people: from.people ?? [],
    },
  });
  const annotations = await tx.annotation.findMany({ where: { assignmentId: from.id } });
  const verdicts = await tx.verdict.findMany({ where: { assignmentId: from.id } });
  await tx.annotation.createMany({
    data: annotations.map((annotation) => ({ ...annotation, assignmentId })),
  });
  await tx.verdict.createMany({
    data: verdicts.map((verdict) => ({ ...verdict, assignmentId, value: verdict.value ?? Prisma.DbNull })),
  });
  return assignmentId;
}

/**
 * Opens a copy of the answers that stand on an item. They keep standing until the copy is submitted, and are
 * never overwritten. An annotator may change their own; a lead, anyone's.
 */
export async function startRevision(actor: Actor, itemId: string): Promise<AssignmentView> {
  const { role } = await authorizeItem(actor, itemId);
  const id = await transaction(async (tx) => {
    const { submissionId } = await lockItem(tx, itemId);
    if (!submissionId) throw new ExpectedError("conflict", "Nobody has submitted this clip yet.");
    const standing = await tx.assignment.findFirstOrThrow({ where: { submission: { id: submissionId } } });
    if (standing.userId !== actor.id && !may(role, "reviseOthers")) {
      throw new ExpectedError(
        "forbidden",
        "Someone else verified these chains. Only a lead can change them.",
      );
    }
    const open = await tx.assignment.findFirst({
      where: { itemId, userId: actor.id, basedOnId: submissionId, state: "leased" },
    });
    return open?.id ?? (await copyOf(tx, standing, actor.id, submissionId));
  });
  return getAssignment(actor, id);
}

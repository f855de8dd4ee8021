import type { Transaction } from "@/lib/platform/database/client";
import type { Baseline, BaselineQuestion } from "@/lib/platform/database/generated/client";
import { lockItem } from "../items";
import { freshTo } from "./seen-clips";

export type OpenQuestion = BaselineQuestion & { baseline: Baseline };

/** Holds a project's questions still until the transaction ends. It comes before an item's lock. */
export async function lockQuestions(tx: Transaction, projectId: string): Promise<void> {
  await tx.$executeRaw`SELECT pg_advisory_xact_lock(hashtext(${`baseline ${projectId}`}))`;
}

/** Those without an answer, in baselines that are open and on the leaderboard, in the order of asking. */
export async function openQuestions(tx: Transaction, projectId: string): Promise<OpenQuestion[]> {
  const listed = await tx.evaluation.findMany({
    where: { method: "people", removedAt: null, benchmark: { projectId } },
    select: { id: true },
  });
  return tx.baselineQuestion.findMany({
    where: {
      answeredAt: null,
      baseline: { projectId, closedAt: null, evaluationId: { in: listed.map(({ id }) => id) } },
    },
    orderBy: [{ baselineId: "asc" }, { position: "asc" }],
    include: { baseline: true },
  });
}

export function isFree({ heldUntil }: BaselineQuestion): boolean {
  return heldUntil === null || heldUntil < new Date();
}

/**
 * Whether its holder has still seen nothing of the clip but this question. The item's own Sighting waits until
 * they give the question up, since one that was there already would hide a look at the reference meanwhile.
 */
export async function isUnspoilt(tx: Transaction, { itemId, userId }: BaselineQuestion): Promise<boolean> {
  if (itemId === null || userId === null) return true;
  await lockItem(tx, itemId);
  return (await tx.item.count({ where: { id: itemId, ...freshTo(userId) } })) > 0;
}

/** A question's known fields are verified values, so whoever held it never annotates the clip. */
export async function noteHolder(tx: Transaction, question: BaselineQuestion): Promise<void> {
  const { itemId, userId } = question;
  if (itemId && userId && (await isUnspoilt(tx, question)))
    await tx.sighting.create({ data: { itemId, userId } });
}

/** Puts it back for someone else. */
export async function letGo(tx: Transaction, question: BaselineQuestion): Promise<void> {
  if (question.userId === null) return;
  await noteHolder(tx, question);
  await tx.baselineQuestion.update({ where: { id: question.id }, data: { userId: null, heldUntil: null } });
}

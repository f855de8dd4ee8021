import { db, type Prisma, transaction, type Transaction } from "@/lib/platform/database/client";
import type { Project } from "@/lib/platform/database/generated/client";
import { FREE_NOW } from "../assignment/offer";
import { eraseInquiryAnswers } from "../inquiry/erase";
import { lockJoining } from "../participants/links";
import { forgetTries } from "../participants/rate-limits";
import { withdrawReleases } from "../release/withdraw";
import { type Holdings, toldToModels, writtenBy } from "./holdings";
import { strikeFromMaterials } from "./materials";

const ITEMS_A_TRANSACTION = 50;

function touchedBy(
  tx: Transaction,
  userId: string,
  among: Prisma.ItemWhereInput = {},
): Promise<{ id: string }[]> {
  return tx.item.findMany({ where: { ...among, assignments: { some: { userId } } }, select: { id: true } });
}

/** Observers were asked for those records and gave them, so they still count towards their pay. */
async function removeWritten(tx: Transaction, itemId: string): Promise<void> {
  const theirs = { itemId, kind: { not: "own" }, state: "submitted" } as const;
  await tx.participation.updateMany({
    where: { role: "observer", user: { assignments: { some: theirs } } },
    data: { lostRecords: { increment: 1 } },
  });
  await tx.searchText.deleteMany({ where: { itemId } });
  await tx.item.delete({ where: { id: itemId } });
}

async function removeWorkOn(
  tx: Transaction,
  project: Project,
  userId: string,
  items: { id: string }[],
): Promise<void> {
  const ids = items.map(({ id }) => id);
  await tx.$executeRaw`SELECT 1 FROM "Item" WHERE id = ANY(${ids}) ORDER BY id FOR NO KEY UPDATE`;
  const those = (where: Prisma.ItemWhereInput): Promise<{ id: string }[]> =>
    tx.item.findMany({ where: { ...where, id: { in: ids } }, select: { id: true } });
  for (const { id } of await those(toldToModels(project, userId))) await eraseInquiryAnswers(tx, id);
  for (const { id } of await those(writtenBy(userId))) await removeWritten(tx, id);
  const theirs = { userId, itemId: { in: ids } };
  await tx.slot.updateMany({ where: { assignment: theirs }, data: { ...FREE_NOW, isSettled: false } });
  await tx.assignment.deleteMany({ where: theirs });
}

/** The judge of agreement is given two people's texts, and nothing says which reply is on whose. Its ratings stay. */
async function eraseJudgesReplies(tx: Transaction, projectId: string): Promise<void> {
  await tx.$executeRaw`
    DELETE FROM "ModelCall" WHERE "requestHash" IN (
      SELECT "requestHash" FROM "RunCall" JOIN "Run" run ON run.id = "runId"
      WHERE run."projectId" = ${projectId} AND run.kind = 'judge')`;
  await tx.step.updateMany({
    where: { state: "failed", run: { projectId, kind: "judge" } },
    data: { message: "The cause was erased with a participant's data." },
  });
}

async function strikeFromActivity(
  tx: Transaction,
  projectId: string,
  names: readonly string[],
): Promise<void> {
  for (const name of names.flatMap((each) => [`“${each}”`, `"${each}"`])) {
    await tx.$executeRaw`
      UPDATE "Activity" SET text = replace(text, ${name}, '(erased)')
      WHERE "projectId" = ${projectId} AND strpos(text, ${name}) > 0`;
  }
}

/**
 * No role check. Their ids go last, and with them what they wrote, so that an erasure that is cut short can be asked
 * for again.
 */
export async function removeGuest(project: Project, holdings: Holdings): Promise<void> {
  const { userId, names, releases } = holdings;
  await withdrawReleases(project.id, releases);
  const rated = await touchedBy(db(), userId, { NOT: writtenBy(userId) });
  for (let from = 0; from < rated.length; from += ITEMS_A_TRANSACTION) {
    await transaction((tx) =>
      removeWorkOn(tx, project, userId, rated.slice(from, from + ITEMS_A_TRANSACTION)),
    );
  }
  await transaction(async (tx) => {
    await lockJoining(tx, project.id);
    const participations = await tx.$queryRaw<{ id: string; isTrial: boolean }[]>`
      DELETE FROM "Participation" WHERE "userId" = ${userId} RETURNING id, "isTrial"`;
    await forgetTries(
      tx,
      participations.map(({ id }) => id),
    );
    await removeWorkOn(tx, project, userId, await touchedBy(tx, userId));
    if (!participations.some(({ isTrial }) => isTrial)) await eraseJudgesReplies(tx, project.id);
    await strikeFromMaterials(tx, project, holdings);
    await strikeFromActivity(tx, project.id, names);
    await tx.user.deleteMany({ where: { id: userId } });
  });
  // One may have been frozen meanwhile.
  await withdrawReleases(project.id, releases);
}

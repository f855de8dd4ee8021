import { randomInt } from "node:crypto";
import type { Prisma, Transaction } from "@/lib/platform/database/client";
import type { Project } from "@/lib/platform/database/generated/client";
import { procedureOf } from "../procedure";
import { peopleFor, workflowOf } from "./workflow";

const PLACES = 2 ** 47;

/** A slot that can be claimed at once. */
export const FREE_NOW = { assignmentId: null, freeAt: new Date(0) } as const;

/** Undefined is the end of the queue. Concealed items are shuffled, however far apart they were imported. */
export function placeInQueue(project: Project): number | undefined {
  return procedureOf(project).isConcealed ? randomInt(PLACES) : undefined;
}

/** What is left of a queue has its high places only, so new items would all come before it. */
async function shuffleAgain(tx: Transaction, projectId: string): Promise<void> {
  await tx.$executeRaw`
    UPDATE "Slot" SET position = floor(random() * ${PLACES}::float8)
    WHERE ("itemId", n) IN (
      SELECT "itemId", n FROM "Slot" WHERE "projectId" = ${projectId} AND "freeAt" IS NOT NULL
      FOR NO KEY UPDATE SKIP LOCKED)`;
}

/** Gives items of a study the one episode that all their raters fill in. Safe to repeat. */
export async function addCommonEpisodes(
  tx: Transaction,
  projectId: string,
  itemIds: string[],
): Promise<void> {
  await tx.episode.createMany({
    // An id that holds its time of making would tell a concealed item's place in its import.
    data: itemIds.map((itemId) => ({
      id: itemId,
      key: itemId,
      projectId,
      itemId,
      position: 0,
      isCommon: true,
    })),
    skipDuplicates: true,
  });
}

/** Puts items in the annotators' queue, in the order given. Items that are already there stay as they are. */
export async function offerItems(tx: Transaction, projectId: string, itemIds: string[]): Promise<void> {
  const opened = await tx.$queryRaw<{ id: string }[]>`
    UPDATE "Item" SET "openedAt" = now() WHERE id = ANY(${itemIds}) AND "openedAt" IS NULL RETURNING id`;
  const isNew = new Set(opened.map(({ id }) => id));
  const ids = itemIds.filter((id) => isNew.has(id));
  if (ids.length === 0) return;
  // This holds the project's row, so a change of its workflow comes wholly before these items or after them.
  const project = await tx.project.update({
    where: { id: projectId },
    data: { openedCount: { increment: ids.length } },
  });
  const first = project.openedCount - ids.length;
  await tx.$executeRaw`
    UPDATE "Item" item SET ordinal = ${first} + given.place - 1
    FROM unnest(${ids}::text[]) WITH ORDINALITY AS given(id, place) WHERE item.id = given.id`;

  if (!procedureOf(project).isAdjudicated) await addCommonEpisodes(tx, projectId, ids);

  if (procedureOf(project).isConcealed) await shuffleAgain(tx, projectId);

  const workflow = workflowOf(project);
  const slots = ids.flatMap((itemId, index) =>
    Array.from({ length: peopleFor(first + index, workflow) }, (_, place): Prisma.SlotCreateManyInput => {
      const measureOnly = place > 0 && workflow.extrasMeasureOnly;
      return { itemId, projectId, n: place + 1, measureOnly, position: placeInQueue(project), ...FREE_NOW };
    }),
  );
  await tx.slot.createMany({ data: slots });
}

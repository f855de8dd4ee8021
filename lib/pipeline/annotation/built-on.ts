import type { Transaction } from "@/lib/platform/database/client";
import { procedureOf } from "../procedure";

/**
 * Why a person can no longer change their answers. `combined`: others' answers or a lead's have a part in the item,
 * or they have seen those. `validated`: someone else has decided one of its pairs. Nothing is built on a study's
 * records, but they must be blind (`seen`), and an author's is final (`authored`).
 */
export type BuiltOn = "combined" | "validated" | "seen" | "authored";

/** By item id. An item on which this person may still change what they submitted has no entry. */
export async function whoBuiltOnEach(
  tx: Transaction,
  itemIds: string[],
  userId: string,
): Promise<Map<string, BuiltOn>> {
  const items = await tx.item.findMany({
    where: { id: { in: itemIds } },
    select: {
      id: true,
      project: { select: { protocol: true } },
      assignments: { where: { userId, kind: "own" }, select: { id: true } },
      verification: true,
      submissionId: true,
      slots: {
        where: { freeAt: null, assignment: { userId } },
        select: { measureOnly: true, assignment: { select: { submission: { select: { id: true } } } } },
      },
      reviews: { where: { isOpen: true }, select: { id: true } },
      sightings: { where: { userId } },
      episodes: { where: { pairs: { some: { decidedById: { not: userId } } } }, select: { id: true } },
    },
  });
  const builtOn = new Map<string, BuiltOn>();
  for (const { id, project, assignments: authored, sightings, ...item } of items) {
    if (!procedureOf(project).isAdjudicated) {
      if (authored.length > 0) builtOn.set(id, "authored");
      else if (sightings.length > 0) builtOn.set(id, "seen");
      continue;
    }
    const { verification, submissionId, slots, reviews, episodes } = item;
    const [mine] = slots;
    const standsAlone = submissionId === mine?.assignment?.submission?.id;
    const isWeighed = reviews.length > 0 || (verification > 0 && !standsAlone);
    if (!mine || (mine.measureOnly ? sightings.length > 0 : isWeighed)) builtOn.set(id, "combined");
    else if (standsAlone && episodes.length > 0) builtOn.set(id, "validated");
  }
  return builtOn;
}

export async function whoBuiltOn(
  tx: Transaction,
  itemId: string,
  userId: string,
): Promise<BuiltOn | undefined> {
  return (await whoBuiltOnEach(tx, [itemId], userId)).get(itemId);
}

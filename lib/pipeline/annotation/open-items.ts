import { transaction } from "@/lib/platform/database/client";
import { type Actor, authorize } from "@/lib/team/access";
import { offerItems } from "../assignment/offer";
import { PART_OF_THE_STUDY } from "../participants/written-items";
import { procedureOf } from "../procedure";
import { NOT_SCREENED_OUT } from "../screening/screened-out";

/**
 * Offers items that have no drafts and are not screened out, to be annotated from nothing: these, or else all of them.
 * A study's video that is still being converted joins the queue once it plays.
 */
export async function openWithoutDrafts(
  actor: Actor,
  projectId: string,
  itemIds?: string[],
): Promise<{ opened: number }> {
  const { project } = await authorize(actor, projectId, "draft");
  return transaction(async (tx) => {
    const items = await tx.item.findMany({
      where: {
        projectId,
        state: procedureOf(project).isAdjudicated ? "ready" : { not: "failed" },
        openedAt: null,
        id: itemIds && { in: itemIds },
        AND: [NOT_SCREENED_OUT, PART_OF_THE_STUDY],
      },
      orderBy: { key: "asc" },
      select: { id: true },
    });
    await offerItems(
      tx,
      projectId,
      items.map((item) => item.id),
    );
    return { opened: items.length };
  });
}

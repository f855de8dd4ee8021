import { randomInt } from "node:crypto";
import { db } from "@/lib/platform/database/client";
import type { Actor } from "@/lib/team/access";
import { logActivity } from "@/lib/team/activity";
import { counted } from "@/lib/formats/count";
import { openWithoutDrafts } from "../annotation/open-items";
import { PART_OF_THE_STUDY } from "../participants/written-items";
import { protocolOf } from "../projects";
import { authorizeStudy } from "./access";

/** Offers raters the items that are not open yet: this many, drawn at random, or else all. */
export async function openStudyItems(
  actor: Actor,
  projectId: string,
  count?: number,
): Promise<{ opened: number }> {
  const { project } = await authorizeStudy(actor, projectId, "draft");
  const items = await db().item.findMany({
    where: {
      projectId,
      openedAt: null,
      state: { not: "failed" },
      ...PART_OF_THE_STUDY,
    },
    select: { id: true },
  });
  const drawn = items
    .map(({ id }) => ({ id, lot: randomInt(2 ** 47) }))
    .sort((a, b) => a.lot - b.lot)
    .slice(0, count);
  const { opened } = await openWithoutDrafts(
    actor,
    projectId,
    drawn.map(({ id }) => id),
  );
  const { item, rater } = protocolOf(project).protocol.nouns;
  if (opened > 0) await logActivity(actor, projectId, `opened ${counted(opened, item)} to ${rater}s`);
  return { opened };
}

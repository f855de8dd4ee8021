import { randomInt } from "node:crypto";
import { db } from "@/lib/platform/database/client";
import { fromJson } from "@/lib/platform/database/json";
import type { JsonObject } from "@/lib/protocols/protocol";
import { studyOf } from "@/lib/protocols/studies";
import { groupBy } from "@/lib/stats/groups";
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
    select: { id: true, metadata: true },
  });
  const { protocol } = protocolOf(project);
  const { openedWith } = studyOf(protocol);
  const groups = groupBy(items, ({ id, metadata }) => openedWith?.(fromJson<JsonObject>(metadata)) ?? id);
  const drawn = [...groups.values()]
    .map((group) => ({ group, lot: randomInt(2 ** 47) }))
    .sort((a, b) => a.lot - b.lot)
    .flatMap(({ group }) => group)
    .slice(0, count);
  const { opened } = await openWithoutDrafts(
    actor,
    projectId,
    drawn.map(({ id }) => id),
  );
  const { item, rater } = protocol.nouns;
  if (opened > 0) await logActivity(actor, projectId, `opened ${counted(opened, item)} to ${rater}s`);
  return { opened };
}

import { db, Prisma } from "@/lib/platform/database/client";
import { preparedRow } from "@/lib/platform/database/prepared";
import { NOT_SCREENED_OUT, STAYS_IN_QUEUE } from "../screening/screened-out";
import { newTo } from "../sightings";
import type { Asker } from "./slots";

/** Why there is nothing to annotate. */
export type EmptyQueue =
  | "no_clips"
  | "not_opened"
  | "skipped"
  /** Clips need more people, but not this one, who has had them or seen their answers. */
  | "need_others"
  | "assigned_to_others"
  | "with_others"
  | "all_done";

/** Clips that this person skipped or let lapse, and that nobody else has now. The queue does not offer those again. */
export async function countToTakeBack({ projectId, userId }: Asker): Promise<number> {
  const { count } = await preparedRow<{ count: number }>(
    db(),
    Prisma.sql`
      SELECT count(DISTINCT "itemId")::int AS count FROM "Assignment" turn
      WHERE "userId" = ${userId} AND state IN ('skipped', 'expired') AND kind = 'normal' AND (
        SELECT "projectId" = ${projectId} AND state = 'ready'
          AND NOT EXISTS (SELECT FROM "Sighting" WHERE "itemId" = item.id AND "userId" = ${userId})
          AND EXISTS (
            SELECT FROM "Slot" WHERE "itemId" = item.id AND "freeAt" <= now() AND COALESCE("forUserId" = ${userId}, true))
        FROM "Item" item WHERE id = turn."itemId")`,
  );
  return count;
}

export async function whyEmpty(asker: Asker): Promise<EmptyQueue> {
  const { projectId, userId } = asker;
  if ((await countToTakeBack(asker)) > 0) return "skipped";
  const unopened = await db().item.count({
    where: { projectId, openedAt: null, state: { not: "failed" }, ...NOT_SCREENED_OUT },
  });
  if (unopened > 0) return "not_opened";
  const offered = { projectId, AND: { item: STAYS_IN_QUEUE } };
  const free = { ...offered, freeAt: { lte: new Date() } };
  if ((await db().slot.count({ where: { ...free, item: newTo(userId) } })) > 0) return "assigned_to_others";
  if ((await db().slot.count({ where: free })) > 0) return "need_others";
  const slots = await db().slot.count({ where: offered, select: { _all: true, freeAt: true } });
  if (slots._all === 0) return "no_clips";
  return slots.freeAt > 0 ? "with_others" : "all_done";
}

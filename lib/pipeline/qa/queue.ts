import { MANY } from "@/lib/formats/count";
import { db, Prisma } from "@/lib/platform/database/client";
import type { Item, PairState, Project } from "@/lib/platform/database/generated/client";
import { type AsJson, prepared, preparedRow, withDates } from "@/lib/platform/database/prepared";
import { SORT_SEPARATOR } from "./sync-pairs";
import { isValidatableBy } from "./validators";

export interface PairQueue {
  project: Project;
  userId: string;
  state: PairState;
}

export interface Walk {
  forward: boolean;
  /** The key of the clip to go past. Without one, the walk begins at the queue's end. */
  from?: string;
}

/**
 * Rows named `item`: the clips with such pairs that this person may validate, in order. It leaps from clip to clip
 * along the pairs' index, and goes only as far as it is read.
 */
function clipsIn({ project, userId, state }: PairQueue, { forward, from }: Walk): Prisma.Sql {
  const nearest = (key?: Prisma.Sql): Prisma.Sql => {
    const beyond = forward
      ? Prisma.sql`AND "sortKey" > ${key} || ${`${SORT_SEPARATOR}~`}`
      : Prisma.sql`AND "sortKey" < ${key} || ${SORT_SEPARATOR}`;
    return Prisma.sql`
      SELECT split_part("sortKey", ${SORT_SEPARATOR}, 1) AS key,
        (SELECT "itemId" FROM "Episode" WHERE id = pair."episodeId") AS id
      FROM "QaPair" pair
      WHERE "projectId" = ${project.id} AND state = ${state}::"PairState" ${key ? beyond : Prisma.empty}
      ORDER BY "sortKey" ${Prisma.raw(forward ? "ASC" : "DESC")} LIMIT 1`;
  };
  return Prisma.sql`(
    WITH RECURSIVE walk AS (
      (${nearest(from === undefined ? undefined : Prisma.sql`${from}::text`)})
      UNION ALL SELECT next.* FROM walk, LATERAL (${nearest(Prisma.sql`walk.key`)}) next)
    SELECT id FROM walk item WHERE (SELECT ${isValidatableBy(project, userId)})) item`;
}

export async function nextClipIn(queue: PairQueue, walk: Walk): Promise<Item | undefined> {
  const [found] = await prepared<{ item: AsJson<Item> }>(
    db(),
    Prisma.sql`
      SELECT to_json(found) AS item FROM "Item" found WHERE id = (SELECT id FROM ${clipsIn(queue, walk)} LIMIT 1)`,
  );
  return found && withDates(found.item);
}

/** Up to `MANY`. */
export async function countToValidate(project: Project, userId: string): Promise<number> {
  const { count } = await preparedRow<{ count: number }>(
    db(),
    Prisma.sql`
      SELECT count(*)::int AS count FROM (
        SELECT FROM ${clipsIn({ project, userId, state: "pending" }, { forward: true })},
          LATERAL (SELECT id FROM "Episode" WHERE "itemId" = item.id OFFSET 0) episode,
          LATERAL (SELECT state FROM "QaPair" WHERE "episodeId" = episode.id OFFSET 0) pair
        WHERE pair.state = 'pending' LIMIT ${Prisma.raw(String(MANY))}) open`,
  );
  return count;
}

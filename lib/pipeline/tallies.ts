import { db, Prisma } from "@/lib/platform/database/client";
import type { ItemStage, PairState } from "@/lib/platform/database/generated/client";
import { prepared } from "@/lib/platform/database/prepared";

/** `tallies_of`, in the migration, says which rows count in each. */
type TallyName =
  | `items.${ItemStage}`
  | `pairs.${PairState}`
  | `slots.${"open" | "done"}`
  | `reviews.${"open" | "waiting" | "settled"}`
  | `episodes.${"drafted" | "verified"}`;

export type Tallies = (name: TallyName) => number;

const MAX_PARTS = 200;

/** Sums up the parts, so that the next reader has few to add. Two who do it at once take different ones. */
async function fold(projectId: string): Promise<void> {
  await db().$executeRaw`
    WITH taken AS (
      DELETE FROM "Tally"
      WHERE id = ANY(ARRAY(SELECT id FROM "Tally" WHERE "projectId" = ${projectId} FOR UPDATE SKIP LOCKED))
      RETURNING name, amount)
    INSERT INTO "Tally" ("projectId", name, amount)
    SELECT ${projectId}, name, sum(amount) FROM taken GROUP BY name HAVING sum(amount) <> 0`;
}

/** A project's counts. They change in the transaction that changes the rows, so they are never behind. */
export async function readTallies(projectId: string): Promise<Tallies> {
  const sums = await prepared<{ name: TallyName; count: number; parts: number }>(
    db(),
    Prisma.sql`
      SELECT name, sum(amount)::int AS count, count(*)::int AS parts
      FROM "Tally" WHERE "projectId" = ${projectId} GROUP BY name`,
  );
  if (sums.reduce((all, { parts }) => all + parts, 0) > MAX_PARTS) await fold(projectId);
  return (name) => sums.find((sum) => sum.name === name)?.count ?? 0;
}

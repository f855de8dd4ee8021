import { db } from "@/lib/platform/database/client";

/** The kept counts, which the project's page shows, that differ from a count of the rows. */
export async function findMiscounted(): Promise<string[]> {
  const wrong = await db().$queryRaw<{ name: string; surplus: number }[]>`
    SELECT name, sum(amount)::int AS surplus
    FROM (
      SELECT "projectId", name, amount FROM "Tally"
      UNION ALL SELECT "projectId", unnest(tallies_of(item)), -1 FROM "Item" item
      UNION ALL SELECT "projectId", unnest(tallies_of(pair)), -1 FROM "QaPair" pair
      UNION ALL SELECT "projectId", unnest(tallies_of(slot)), -1 FROM "Slot" slot
      UNION ALL SELECT "projectId", unnest(tallies_of(review)), -1 FROM "Review" review
      UNION ALL SELECT "projectId", unnest(tallies_of(episode)), -1 FROM "Episode" episode) parts
    GROUP BY "projectId", name HAVING sum(amount) <> 0`;
  return wrong.map(({ name, surplus }) => `The count of ${name} is off by ${surplus}.`);
}

import { Prisma, type Transaction } from "@/lib/platform/database/client";
import type { Item } from "@/lib/platform/database/generated/client";
import { type AsJson, preparedRow, withDates } from "@/lib/platform/database/prepared";

/** Whatever changes an item's drafts, slots or verified chains takes this lock first. */
export async function lockItem(tx: Transaction, itemId: string): Promise<Item> {
  const { item } = await preparedRow<{ item: AsJson<Item> }>(
    tx,
    Prisma.sql`SELECT to_json(item) AS item FROM "Item" item WHERE id = ${itemId} FOR NO KEY UPDATE`,
  );
  return withDates(item);
}

/** `dinner-c1`, `dinner-c2`, …: the next ids for an item's episodes that nothing in the project has. */
export async function freeEpisodeKeys(tx: Transaction, item: Item, count: number): Promise<string[]> {
  const prefix = `${item.key}-c`;
  const episodes = await tx.episode.findMany({
    where: { projectId: item.projectId, current: true, key: { startsWith: prefix } },
    select: { key: true },
  });
  const taken = new Set(episodes.map((episode) => episode.key));
  const keys: string[] = [];
  for (let n = 1; keys.length < count; n++) {
    if (!taken.has(`${prefix}${n}`)) keys.push(`${prefix}${n}`);
  }
  return keys;
}

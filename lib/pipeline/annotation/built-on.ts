import type { Transaction } from "@/lib/platform/database/client";
import type { Item } from "@/lib/platform/database/generated/client";

/** `revised`: the submission that stands is someone else's. `validated`: someone else has decided one of its pairs. */
export type BuiltOn = "revised" | "validated";

/** By item id. An item that nobody but this person has built on has no entry. */
export async function whoBuiltOnEach(
  tx: Transaction,
  itemIds: string[],
  userId: string,
): Promise<Map<string, BuiltOn>> {
  const someoneElse = { not: userId };
  const validated = await tx.episode.findMany({
    where: { itemId: { in: itemIds }, pairs: { some: { decidedById: someoneElse } } },
    select: { itemId: true },
  });
  const revised = await tx.item.findMany({
    where: { id: { in: itemIds }, submission: { assignment: { userId: someoneElse } } },
    select: { id: true },
  });
  const builtOn = new Map<string, BuiltOn>();
  for (const { itemId } of validated) builtOn.set(itemId, "validated");
  for (const { id } of revised) builtOn.set(id, "revised");
  return builtOn;
}

/** An annotator may reopen their submitted item only while this is undefined. */
export async function whoBuiltOn(
  tx: Transaction,
  item: Pick<Item, "id">,
  userId: string,
): Promise<BuiltOn | undefined> {
  return (await whoBuiltOnEach(tx, [item.id], userId)).get(item.id);
}

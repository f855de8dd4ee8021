import type { Transaction } from "@/lib/platform/database/client";
import type { Item, Screening } from "@/lib/platform/database/generated/client";
import { fromJson, toJson } from "@/lib/platform/database/json";
import type { Finding } from "@/lib/protocols/screener";
import { release } from "../annotation/slots";
import { lockItem } from "../items";
import { type FacetValues, withFacets } from "./facets";

/** A person's choice stands over the model's. Call it under the items' locks. */
async function settleOutcome(tx: Transaction, itemIds: string[]): Promise<void> {
  await tx.$executeRaw`
    UPDATE "Screening" SET "isOut" = COALESCE(NOT keep, flaw IS NOT NULL) WHERE "itemId" = ANY(${itemIds})`;
  const fetchedAhead = await tx.$queryRaw<{ id: string }[]>`
    SELECT turn.id FROM "Assignment" turn
      JOIN "Item" item ON item.id = turn."itemId" JOIN "Screening" screening ON screening."itemId" = item.id
    WHERE item.id = ANY(${itemIds}) AND turn.state = 'reserved' AND item."begunAt" IS NULL AND screening."isOut"`;
  for (const { id } of fetchedAhead) await release(tx, id);
}

async function settleMetadata(tx: Transaction, item: Item, screening: Screening): Promise<void> {
  const { metadata, written } = withFacets(item, screening);
  await tx.item.update({
    where: { id: item.id },
    data: { metadata: toJson(metadata), screening: { update: { written } } },
  });
}

/** Replaces what a model said before, and nothing that a person did. */
export async function storeFinding(
  tx: Transaction,
  itemId: string,
  { facets, ...finding }: Finding,
  by: { author: string; promptVersion: string },
): Promise<void> {
  const item = await lockItem(tx, itemId);
  const data = { ...finding, ...by, suggested: facets, screenedAt: new Date() };
  const screening = await tx.screening.upsert({
    where: { itemId },
    create: { itemId, ...data },
    update: data,
  });
  await settleMetadata(tx, item, screening);
  await settleOutcome(tx, [itemId]);
}

/** A null leaves that facet to the model again. */
export async function storeFacets(
  tx: Transaction,
  itemId: string,
  changes: Record<string, string | null>,
): Promise<void> {
  const item = await lockItem(tx, itemId);
  const before = await tx.screening.findUnique({ where: { itemId } });
  const all = Object.entries({ ...fromJson<FacetValues>(before?.chosen ?? {}), ...changes });
  const chosen = Object.fromEntries(all.filter(([, value]) => value !== null));
  const screening = await tx.screening.upsert({
    where: { itemId },
    create: { itemId, chosen },
    update: { chosen },
  });
  await settleMetadata(tx, item, screening);
}

export interface Choice {
  itemId: string;
  /** Null leaves it to the model. */
  keep: boolean | null;
}

/** Returns the choices as they were, for those of the items that are in the project. */
export async function storeChoice(
  tx: Transaction,
  {
    projectId,
    itemIds,
    keep,
    by,
  }: { projectId: string; itemIds: string[]; keep: boolean | null; by: string },
): Promise<Choice[]> {
  const before = await tx.$queryRaw<Choice[]>`
    SELECT item.id AS "itemId", screening.keep
    FROM "Item" item LEFT JOIN "Screening" screening ON screening."itemId" = item.id
    WHERE item."projectId" = ${projectId} AND item.id = ANY(${itemIds})
    ORDER BY item.id FOR NO KEY UPDATE OF item`;
  const found = before.map(({ itemId }) => itemId);
  await tx.$executeRaw`
    INSERT INTO "Screening" ("itemId", keep, "decidedBy")
    SELECT unnest(${found}::text[]), ${keep}::boolean, ${keep === null ? null : by}::text
    ON CONFLICT ("itemId") DO UPDATE SET keep = excluded.keep, "decidedBy" = excluded."decidedBy"`;
  await settleOutcome(tx, found);
  return before;
}

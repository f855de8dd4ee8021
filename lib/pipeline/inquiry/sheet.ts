import { db, transaction } from "@/lib/platform/database/client";
import { fromJson } from "@/lib/platform/database/json";
import { ExpectedError } from "@/lib/platform/errors";
import { eraseReplies } from "@/lib/platform/models/stored-replies";
import type { InquiryAnswers } from "@/lib/protocols/inquiry";
import type { Json } from "@/lib/protocols/protocol";

/* A step opens its sheet before it reads the item. Erasure deletes the sheet, after which the step can store nothing. */

export interface SheetId {
  inquiryId: string;
  itemId: string;
}

function erased(): ExpectedError {
  return new ExpectedError("conflict", "A participant's data was erased while the model was being asked.");
}

/** Returns the answers so far. */
export async function openSheet(id: SheetId): Promise<InquiryAnswers> {
  await db().$executeRaw`
    INSERT INTO "InquirySheet" ("inquiryId", "itemId")
    SELECT ${id.inquiryId}, id FROM "Item" WHERE id = ${id.itemId} FOR KEY SHARE ON CONFLICT DO NOTHING`;
  const sheet = await db().inquirySheet.findUnique({ where: { inquiryId_itemId: id } });
  if (!sheet) throw erased();
  return fromJson<InquiryAnswers>(sheet.answers);
}

export async function storeAnswer({ inquiryId, itemId }: SheetId, key: string, answer: Json): Promise<void> {
  const stored = await db().$executeRaw`
    UPDATE "InquirySheet" SET answers = answers || ${JSON.stringify({ [key]: answer })}::jsonb
    WHERE "inquiryId" = ${inquiryId} AND "itemId" = ${itemId}`;
  if (stored === 0) throw erased();
}

export async function closeSheet(id: SheetId): Promise<void> {
  await db().inquirySheet.updateMany({ where: id, data: { isAsked: true } });
}

/** Makes a call whose replies, usable or not, are erased with the item's: also where that happens meanwhile. */
export async function erasably<T>(
  { inquiryId, itemId }: SheetId,
  hash: string,
  call: () => Promise<T>,
): Promise<T> {
  // Each lock waits for an erasure that has begun and is not yet committed.
  await transaction(async (tx) => {
    const open = await tx.$queryRaw<unknown[]>`
      SELECT 1 FROM "InquirySheet" WHERE "inquiryId" = ${inquiryId} AND "itemId" = ${itemId} FOR SHARE`;
    if (open.length === 0) throw erased();
    await tx.inquiryRequest.createMany({ data: { itemId, hash }, skipDuplicates: true });
  });
  const [outcome] = await Promise.allSettled([call()]);
  const noted = await db().$queryRaw<unknown[]>`
    SELECT 1 FROM "InquiryRequest" WHERE "itemId" = ${itemId} AND hash = ${hash} FOR SHARE`;
  if (noted.length === 0) {
    await transaction((tx) => eraseReplies(tx, [hash]));
    throw erased();
  }
  if (outcome.status === "rejected") throw outcome.reason;
  return outcome.value;
}

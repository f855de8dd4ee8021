import type { Transaction } from "@/lib/platform/database/client";
import { eraseReplies } from "@/lib/platform/models/stored-replies";

/**
 * Erases all that models have said of an item: every inquiry's answers, and the stored replies behind them. Call it
 * before the item is deleted, or in the transaction that deletes a record on it, which prompts may have quoted. A reply
 * that is on its way is erased as it arrives (`sheet.ts`), which relies on the order here. No role check.
 */
export async function eraseInquiryAnswers(tx: Transaction, itemId: string): Promise<void> {
  await tx.inquirySheet.deleteMany({ where: { itemId } });
  const requests = await tx.$queryRaw<{ hash: string }[]>`
    DELETE FROM "InquiryRequest" WHERE "itemId" = ${itemId} RETURNING hash`;
  await eraseReplies(
    tx,
    requests.map(({ hash }) => hash),
  );
  // The cause of a failure can quote a reply.
  await tx.step.updateMany({
    where: { itemId, state: "failed", run: { kind: "inquire" } },
    data: { message: "The cause was erased with a participant's data." },
  });
}

import { db } from "@/lib/platform/database/client";
import type { QaPair } from "@/lib/platform/database/generated/client";

/** Makes an approved pair pending, with a note for its validator. False where it is no longer as it was read. */
export async function reopenPair({ id, line }: Pick<QaPair, "id" | "line">, doubt: string): Promise<boolean> {
  const { count } = await db().qaPair.updateMany({
    where: { id, line, state: "approved" },
    data: { state: "pending", doubt, decidedById: null, decidedAt: null },
  });
  return count > 0;
}

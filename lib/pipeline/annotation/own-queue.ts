import { MANY } from "@/lib/formats/count";
import { db } from "@/lib/platform/database/client";
import { heldTurns } from "./claim";
import { countToTakeBack } from "./empty-queue";
import { type Asker, countClaimableItems } from "./slots";

export interface OwnQueue {
  /** Items that this person could work on now, one that they have begun included, up to `MANY`. */
  claimable: number;
  /** Items that they skipped or let lapse, and that nobody else has now. The queue does not offer those again. */
  toTakeBack: number;
}

export async function countOwnQueue(asker: Asker): Promise<OwnQueue> {
  const { leased } = await heldTurns(db(), asker);
  return {
    claimable: Math.min(MANY, leased.length + (await countClaimableItems(db(), asker))),
    toTakeBack: await countToTakeBack(asker),
  };
}

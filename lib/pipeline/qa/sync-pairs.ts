import { createHash } from "node:crypto";
import type { Prisma, Transaction } from "@/lib/platform/database/client";
import type { QaPair } from "@/lib/platform/database/generated/client";
import { type PairSource, renderQuestion } from "@/lib/protocols/pair";
import type { PairContent } from "@/lib/protocols/protocol";
import { lineOf } from "./stored-pair";

/** Sorts below every character that an id can hold, so `a` comes before `a-1` whatever follows. */
export const SORT_SEPARATOR = "\u0001";

export function hashOf(pair: PairContent): string {
  return createHash("sha256")
    .update(JSON.stringify([renderQuestion(pair), pair.answer]))
    .digest("hex");
}

function sortKeyOf(pair: PairContent, source: PairSource, index: number): string {
  const milliseconds = String(Math.round(pair.start * 1000)).padStart(9, "0");
  return [source.clip, milliseconds, source.chainId, String(index).padStart(3, "0")].join(SORT_SEPARATOR);
}

function undecided(row: QaPair, state: "pending" | "outdated"): Prisma.QaPairUncheckedUpdateInput {
  const earlierRewording = row.rewording ?? row.earlierRewording;
  const decision = { rejection: null, doubt: null, decidedById: null, decidedAt: null };
  return { state, rewording: null, earlierRewording, ...decision };
}

/** Makes an episode's stored pairs these. A pair keeps its decision unless its question or answer changed. */
export async function syncPairs(
  tx: Transaction,
  owner: { projectId: string; episodeId: string },
  pairs: readonly PairContent[],
  source: PairSource,
): Promise<void> {
  const stored = await tx.qaPair.findMany({ where: { episodeId: owner.episodeId } });
  const created: Prisma.QaPairCreateManyInput[] = [];

  for (const [index, pair] of pairs.entries()) {
    const row = stored.find(({ key }) => key === pair.key);
    const hash = hashOf(pair);
    const stands = row?.hash === hash && row.state !== "outdated";
    const made = {
      hash,
      sortKey: sortKeyOf(pair, source, index),
      content: JSON.stringify({ pair, source }),
      line: lineOf({ pair, source }, stands ? row.rewording : null),
    };
    if (!row) created.push({ ...owner, key: pair.key, ...made });
    else
      await tx.qaPair.update({
        where: { id: row.id },
        data: stands ? made : { ...made, ...undecided(row, "pending") },
      });
  }
  await tx.qaPair.createMany({ data: created });

  for (const row of stored.filter(({ key }) => !pairs.some((pair) => pair.key === key))) {
    await tx.qaPair.update({ where: { id: row.id }, data: undecided(row, "outdated") });
  }
}

import { createHash } from "node:crypto";
import { v7 as newId } from "uuid";
import { Prisma, type Transaction } from "@/lib/platform/database/client";
import type { QaPair } from "@/lib/platform/database/generated/client";
import { prepared } from "@/lib/platform/database/prepared";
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

type StoredRow = Pick<
  QaPair,
  "id" | "episodeId" | "key" | "hash" | "state" | "rewording" | "earlierRewording"
>;
type NewRow = Pick<QaPair, "id" | "episodeId" | "key" | "hash" | "sortKey" | "content" | "line">;

export interface EpisodePairs {
  episodeId: string;
  pairs: readonly PairContent[];
  source: PairSource;
  /** Verified for the first time, so that it has no pairs to look up. */
  isFirst?: boolean;
}

function undecided(row: StoredRow, state: "pending" | "outdated"): Prisma.QaPairUncheckedUpdateInput {
  const earlierRewording = row.rewording ?? row.earlierRewording;
  const decision = { rejection: null, doubt: null, decidedById: null, decidedAt: null };
  return { state, rewording: null, earlierRewording, ...decision };
}

/** Changes the rows that an episode has, and returns those that it lacks. */
async function renewPairs(
  tx: Transaction,
  stored: readonly StoredRow[],
  { episodeId, pairs, source }: EpisodePairs,
): Promise<NewRow[]> {
  const lacking: NewRow[] = [];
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
    if (!row) lacking.push({ id: newId(), episodeId, key: pair.key, ...made });
    else
      await tx.qaPair.update({
        where: { id: row.id },
        data: stands ? made : { ...made, ...undecided(row, "pending") },
      });
  }
  for (const row of stored.filter(({ key }) => !pairs.some((pair) => pair.key === key))) {
    await tx.qaPair.update({ where: { id: row.id }, data: undecided(row, "outdated") });
  }
  return lacking;
}

async function storedPairs(tx: Transaction, episodes: readonly EpisodePairs[]): Promise<StoredRow[]> {
  const ids = episodes.filter(({ isFirst }) => !isFirst).map(({ episodeId }) => episodeId);
  if (ids.length === 0) return [];
  return prepared<StoredRow>(
    tx,
    Prisma.sql`
      SELECT id, "episodeId", key, hash, state::text, rewording, "earlierRewording" FROM "QaPair"
      WHERE "episodeId" = ANY(ARRAY(SELECT unnest(${ids}::text[])))`,
  );
}

/** Makes each episode's stored pairs these. A pair keeps its decision unless its question or answer changed. */
export async function syncPairs(
  tx: Transaction,
  projectId: string,
  episodes: readonly EpisodePairs[],
): Promise<void> {
  const stored = await storedPairs(tx, episodes);
  const lacking: NewRow[] = [];
  for (const episode of episodes) {
    const own = stored.filter(({ episodeId }) => episodeId === episode.episodeId);
    lacking.push(...(await renewPairs(tx, own, episode)));
  }
  if (lacking.length === 0) return;
  await prepared(
    tx,
    Prisma.sql`
      INSERT INTO "QaPair" ("projectId", id, "episodeId", key, hash, "sortKey", content, line)
      SELECT ${projectId}, * FROM jsonb_to_recordset(${JSON.stringify(lacking)}::jsonb)
        AS given(id text, "episodeId" text, key text, hash text, "sortKey" text, content text, line text)`,
  );
}

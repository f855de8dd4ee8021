import { isDeepStrictEqual } from "node:util";
import { counted } from "@/lib/formats/count";
import type { Problem } from "@/lib/formats/problem";
import type { Transaction } from "@/lib/platform/database/client";
import type { Item } from "@/lib/platform/database/generated/client";
import { fromJson } from "@/lib/platform/database/json";
import type { Field, Values } from "@/lib/protocols/field";
import type { EpisodeRecord, JsonObject } from "@/lib/protocols/protocol";
import { peopleIn } from "@/lib/protocols/value";
import { storeDrafts } from "../drafting/store-drafts";
import { lockItem } from "../items";
import { lockIds } from "./clip-ids";

export interface ChainLine {
  line: number;
  record: EpisodeRecord;
}

export interface Merge {
  added: ChainLine[];
  replaced: ChainLine[];
  unchanged: ChainLine[];
  problems: Problem[];
}

interface Chain {
  key: string;
  values: Values;
  metadata: JsonObject;
}

function chainOf({ record: { id, values, metadata } }: ChainLine): Chain {
  // Through JSON, as the stored ones have been: that drops undefined members and the sign of zero.
  return JSON.parse(JSON.stringify({ key: id, values, metadata })) as Chain;
}

async function draftsOn(tx: Transaction, itemId: string): Promise<Map<string, Chain>> {
  const drafts = await tx.draft.findMany({
    where: { episode: { itemId, current: true } },
    include: { episode: { select: { key: true } } },
    orderBy: { episode: { position: "asc" } },
  });
  return new Map(
    drafts.map(({ episode: { key }, values, metadata }) => [
      key,
      { key, values: fromJson<Values>(values), metadata: fromJson<JsonObject>(metadata) },
    ]),
  );
}

/** For each of these ids that another item's episode has, that item's id. */
async function otherOwners(tx: Transaction, item: Item, ids: string[]): Promise<Map<string, string>> {
  const rows = await tx.$queryRaw<{ key: string; clip: string }[]>`
    SELECT episode.key, item.key AS clip
    FROM "Episode" episode JOIN "Item" item ON item.id = episode."itemId"
    WHERE episode."projectId" = ${item.projectId} AND episode.current AND item.id <> ${item.id}
      AND episode.key = ANY(${ids})`;
  return new Map(rows.map(({ key, clip }) => [key, clip]));
}

/** Joins a file's chains for one item to those that it has from earlier files, all or none. */
export async function mergeChains(
  tx: Transaction,
  { id: itemId, projectId }: Item,
  lines: readonly ChainLine[],
  { author, fields }: { author: string; fields: readonly Field[] },
): Promise<Merge> {
  await lockIds(tx, projectId);
  const item = await lockItem(tx, itemId);
  const held = await draftsOn(tx, itemId);
  const owners = await otherOwners(
    tx,
    item,
    lines.map(({ record }) => record.id),
  );
  const merge: Merge = { added: [], replaced: [], unchanged: [], problems: [] };
  const accepted: Chain[] = [];

  for (const entry of lines) {
    const chain = chainOf(entry);
    const owner = owners.get(chain.key);
    const leaveOut = (cause: string): void => {
      merge.problems.push({
        severity: "error",
        line: entry.line,
        message: `"${chain.key}" is left out: ${cause}`,
      });
    };
    if (isDeepStrictEqual(held.get(chain.key), chain)) {
      merge.unchanged.push(entry);
      accepted.push(chain);
    } else if (owner !== undefined) {
      leaveOut(`a chain of the clip "${owner}" already has this id.`);
    } else if (item.begunAt) {
      leaveOut(`someone has begun the clip "${item.key}", so its drafts stay as they are.`);
    } else {
      merge[held.has(chain.key) ? "replaced" : "added"].push(entry);
      accepted.push(chain);
    }
  }
  const first = merge.added[0] ?? merge.replaced[0];
  if (!first) return merge;

  const byModel = await tx.draftRun.findFirst({ where: { offeredOn: { id: itemId }, source: "model" } });
  if (byModel && held.size > 0) {
    const message = `This file's chains take the place of the ${counted(held.size, "chain")} that ${byModel.author} drafted for "${item.key}".`;
    merge.problems.push({ severity: "warning", line: first.line, message });
    held.clear();
  }
  for (const chain of accepted) held.set(chain.key, chain);
  const episodes = [...held.values()];
  const people = new Set(episodes.flatMap(({ values }) => peopleIn(fields, values)));
  const roster = [...people].map((label) => ({ id: label, label }));
  await storeDrafts(tx, itemId, { source: "file", author, roster, episodes });
  return merge;
}

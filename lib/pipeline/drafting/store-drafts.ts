import { randomInt } from "node:crypto";
import type { Transaction } from "@/lib/platform/database/client";
import type { DraftSource, Item } from "@/lib/platform/database/generated/client";
import { toJson } from "@/lib/platform/database/json";
import type { Person, Values } from "@/lib/protocols/field";
import type { JsonObject } from "@/lib/protocols/protocol";
import type { Observation, Reasoning } from "@/lib/protocols/reasoning";
import { offerItems } from "../assignment/offer";
import { freeEpisodeKeys, lockItem } from "../items";

export interface Drafted {
  heardSound?: boolean;
  roster: readonly Person[];
  observations?: readonly Observation[];
  /** An episode without a key is given one. */
  episodes: readonly { key?: string; values: Values; metadata?: JsonObject; reasoning?: Reasoning }[];
}

export interface NewDrafts extends Drafted {
  source: DraftSource;
  author: string;
  promptVersion?: string;
  recipe?: string;
}

async function addPass(
  tx: Transaction,
  item: Item,
  { roster, observations, episodes, ...origin }: NewDrafts,
  { isOffered, rivalId }: { isOffered: boolean; rivalId?: string },
): Promise<void> {
  const { id: itemId, projectId } = item;
  if (isOffered) await tx.episode.updateMany({ where: { itemId, current: true }, data: { current: null } });
  const { id: rosterId } = await tx.roster.create({ data: { itemId, people: toJson(roster) } });
  const { id: draftRunId } = await tx.draftRun.create({
    data: { itemId, rosterId, rivalId, observations: observations && toJson(observations), ...origin },
  });
  const freeKeys = await freeEpisodeKeys(tx, item, episodes.length);
  for (const [position, { key, values, metadata = {}, reasoning }] of episodes.entries()) {
    await tx.episode.create({
      data: {
        projectId,
        itemId,
        draftRunId,
        position,
        key: key ?? freeKeys[position] ?? "",
        current: isOffered || null,
        draft: { create: { values: toJson(values), metadata, reasoning: reasoning && toJson(reasoning) } },
      },
    });
  }
  if (isOffered) await tx.item.update({ where: { id: itemId }, data: { draftRunId } });
}

/** Makes these the item's drafts and offers it to annotators, unless someone has begun it. */
export async function storeDrafts(
  tx: Transaction,
  itemId: string,
  drafts: NewDrafts,
): Promise<"stored" | "begun"> {
  const item = await lockItem(tx, itemId);
  if (item.begunAt) return "begun";
  await addPass(tx, item, drafts, { isOffered: true });
  await offerItems(tx, item.projectId, [itemId]);
  return "stored";
}

/** Keeps these beside the item's drafts, and lets a coin decide which annotators are offered. */
export async function storeRivalDrafts(
  tx: Transaction,
  itemId: string,
  drafts: NewDrafts,
  tossCoin = (): boolean => randomInt(2) === 1,
): Promise<"stored" | "begun" | "replaced"> {
  const item = await lockItem(tx, itemId);
  if (item.begunAt) return "begun";
  const rival = await tx.draftRun.findFirst({
    where: { id: item.draftRunId ?? "", source: "model", rivalId: null, rivalOf: null },
  });
  if (!rival) return "replaced";
  await addPass(tx, item, drafts, { isOffered: tossCoin(), rivalId: rival.id });
  return "stored";
}

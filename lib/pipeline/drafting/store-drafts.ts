import type { Transaction } from "@/lib/platform/database/client";
import type { DraftSource } from "@/lib/platform/database/generated/client";
import { toJson } from "@/lib/platform/database/json";
import type { Person, Values } from "@/lib/protocols/field";
import type { JsonObject } from "@/lib/protocols/protocol";
import type { Observation, Reasoning } from "@/lib/protocols/reasoning";
import { offerItems } from "../assignment/offer";
import { freeEpisodeKeys, lockItem } from "../items";

export interface NewDrafts {
  source: DraftSource;
  author: string;
  promptVersion?: string;
  heardSound?: boolean;
  roster: readonly Person[];
  observations?: readonly Observation[];
  /** An episode without a key is given one. */
  episodes: readonly { key?: string; values: Values; metadata?: JsonObject; reasoning?: Reasoning }[];
}

/** Makes these the item's drafts and offers it to annotators, unless someone has begun it. */
export async function storeDrafts(
  tx: Transaction,
  itemId: string,
  { roster, observations, episodes, ...origin }: NewDrafts,
): Promise<"stored" | "begun"> {
  const item = await lockItem(tx, itemId);
  if (item.begunAt) return "begun";

  await tx.episode.updateMany({ where: { itemId, current: true }, data: { current: null } });
  const { id: rosterId } = await tx.roster.create({ data: { itemId, people: toJson(roster) } });
  const { id: draftRunId } = await tx.draftRun.create({
    data: { itemId, rosterId, observations: observations && toJson(observations), ...origin },
  });
  const freeKeys = await freeEpisodeKeys(tx, item, episodes.length);
  for (const [position, { key, values, metadata = {}, reasoning }] of episodes.entries()) {
    await tx.episode.create({
      data: {
        projectId: item.projectId,
        itemId,
        draftRunId,
        position,
        key: key ?? freeKeys[position] ?? "",
        draft: { create: { values: toJson(values), metadata, reasoning: reasoning && toJson(reasoning) } },
      },
    });
  }
  await tx.item.update({ where: { id: itemId }, data: { draftRunId } });
  await offerItems(tx, item.projectId, [itemId]);
  return "stored";
}

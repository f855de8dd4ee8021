import { db } from "@/lib/platform/database/client";
import { ExpectedError } from "@/lib/platform/errors";
import { mediaPath } from "@/lib/platform/media/storage";
import type { Actor } from "@/lib/team/access";
import { authorizeItem } from "../item-access";

export interface StoredVideo {
  path: string;
  hash: string;
  contentType: string;
}

/** The file that browsers are served for an item. */
export async function playableVideo(actor: Actor, itemId: string): Promise<StoredVideo> {
  const { item } = await authorizeItem(actor, itemId);
  if (item.playableHash === null) {
    throw new ExpectedError("conflict", item.failure ?? "This clip's video is still being converted.");
  }
  const { hash, contentType } = await db().media.findUniqueOrThrow({ where: { hash: item.playableHash } });
  return { path: mediaPath(hash), hash, contentType };
}

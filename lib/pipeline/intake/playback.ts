import pLimit from "p-limit";
import { db } from "@/lib/platform/database/client";
import type { Media } from "@/lib/platform/database/generated/client";
import { ExpectedError } from "@/lib/platform/errors";
import { extractPoster } from "@/lib/platform/media/frames";
import { intactVideo } from "@/lib/platform/media/links";
import { madeOnce } from "@/lib/platform/media/made-once";
import type { Actor } from "@/lib/team/access";
import { authorizeItem } from "../item-access";

export interface StoredVideo {
  path: string;
  hash: string;
  contentType: string;
}

/** A list asks for a page of posters at once. */
const fewAtOnce = pLimit(2);

/** The record of an item's full video, for someone who may watch it. */
export async function playableMedia(actor: Actor, itemId: string): Promise<Media> {
  const { item } = await authorizeItem(actor, itemId);
  if (item.playableHash === null) {
    throw new ExpectedError("conflict", item.failure ?? "This clip's video is still being converted.");
  }
  return db().media.findUniqueOrThrow({ where: { hash: item.playableHash } });
}

/** The file that browsers are served for an item. */
export async function playableVideo(
  actor: Actor,
  itemId: string,
  copy: "full" | "light" = "full",
): Promise<StoredVideo> {
  const full = await playableMedia(actor, itemId);
  const wanted = copy === "light" ? full.lightHash : full.hash;
  // Not the full one in its place: a player that asks for ranges must never get those of two files.
  if (wanted === null) throw new ExpectedError("not_found", "This clip has no light copy.");
  const { hash, contentType } =
    wanted === full.hash ? full : await db().media.findUniqueOrThrow({ where: { hash: wanted } });
  return { path: await intactVideo(hash), hash, contentType };
}

/** A small JPEG, made when it is first asked for. */
export async function posterOf(actor: Actor, itemId: string): Promise<Buffer> {
  const { hash, duration } = await playableMedia(actor, itemId);
  return madeOnce(hash, "poster.jpg", () =>
    fewAtOnce(async () => extractPoster(await intactVideo(hash), duration ?? 0)),
  );
}

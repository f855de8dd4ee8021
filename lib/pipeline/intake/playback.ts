import pLimit from "p-limit";
import { db } from "@/lib/platform/database/client";
import type { Media } from "@/lib/platform/database/generated/client";
import { ExpectedError, isExpectedError } from "@/lib/platform/errors";
import { log } from "@/lib/platform/log";
import { ffmpegMissing, hasFfmpeg } from "@/lib/platform/media/ffmpeg";
import { extractPoster } from "@/lib/platform/media/frames";
import { madeOnce } from "@/lib/platform/media/made-once";
import { PLAIN_TYPE, plainCopy } from "@/lib/platform/media/plain-copy";
import { intactVideo, withVideoFile } from "@/lib/platform/media/stored-video";
import type { Actor } from "@/lib/team/access";
import { authorizeItem } from "../item-access";
import { procedureOf } from "../procedure";

export interface StoredVideo {
  key: string;
  bytes: number;
  /** Changes whenever the file does. Of a file in the store, it is the SHA-256. */
  hash: string;
  contentType: string;
}

export async function storedVideo({ hash, contentType }: Media): Promise<StoredVideo> {
  const { key, bytes } = await intactVideo(hash);
  return { key, bytes, hash, contentType };
}

/** A list asks for a page of posters at once. */
const fewAtOnce = pLimit(2);

/**
 * Runs `work` on the record of an item's full video, for someone who may watch it. A failure may name the file, so
 * a concealed item's goes to the log.
 */
export async function withPlayable<T>(
  actor: Actor,
  itemId: string,
  work: (media: Media, isConcealed: boolean) => Promise<T>,
): Promise<T> {
  const { item, project } = await authorizeItem(actor, itemId);
  const { isConcealed, medium } = procedureOf(project);
  if (medium !== "video") throw new ExpectedError("not_found", "This item has no video.");
  try {
    if (item.playableHash === null)
      throw new ExpectedError("conflict", item.failure ?? "This clip's video is still being converted.");
    return await work(
      await db().media.findUniqueOrThrow({ where: { hash: item.playableHash } }),
      isConcealed,
    );
  } catch (error) {
    if (!isConcealed || !isExpectedError(error)) throw error;
    if (!hasFfmpeg()) throw ffmpegMissing();
    log.warn({ err: error, item: item.key }, "A concealed video could not be shown");
    throw new ExpectedError(error.code, "This video cannot be shown. The server's log has the cause.");
  }
}

/** Its tag is no hash of anything, which could be looked up among a generator's published files. */
async function concealedVideo({ hash }: Media, copy: "full" | "light"): Promise<StoredVideo> {
  const { key, bytes, modifiedMs } = await plainCopy(hash, copy);
  return { key, bytes, hash: `${bytes}-${modifiedMs}`, contentType: PLAIN_TYPE };
}

/** The file that browsers are served for an item. */
export function playableVideo(
  actor: Actor,
  itemId: string,
  copy: "full" | "light" = "full",
): Promise<StoredVideo> {
  return withPlayable(actor, itemId, async (full, isConcealed) => {
    if (isConcealed) return concealedVideo(full, copy);
    const wanted = copy === "light" ? full.lightHash : full.hash;
    // Not the full one in its place: a player that asks for ranges must never get those of two files.
    if (wanted === null) throw new ExpectedError("not_found", "This clip has no light copy.");
    return storedVideo(
      wanted === full.hash ? full : await db().media.findUniqueOrThrow({ where: { hash: wanted } }),
    );
  });
}

/** A small JPEG, made when it is first asked for. */
export function posterOf(actor: Actor, itemId: string): Promise<Buffer> {
  return withPlayable(actor, itemId, ({ hash, duration }) =>
    madeOnce(hash, "poster.jpg", () =>
      fewAtOnce(() => withVideoFile(hash, (file) => extractPoster(file, duration ?? 0))),
    ),
  );
}

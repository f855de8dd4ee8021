import type { Transaction } from "@/lib/platform/database/client";
import type { Item } from "@/lib/platform/database/generated/client";
import type { Cut } from "@/lib/platform/media/encoding";
import type { PlayableVideo } from "@/lib/platform/media/probe";
import type { HashedFile } from "@/lib/platform/media/storage";

/** Call it once the file is kept, so that no record names a file that is not there. */
export async function recordMedia(
  tx: Transaction,
  file: HashedFile,
  video?: Partial<PlayableVideo>,
): Promise<void> {
  await tx.media.createMany({
    data: [{ hash: file.hash, bytes: file.bytes, contentType: "application/octet-stream", ...video }],
    skipDuplicates: true,
  });
}

/** The stretch of its original that an item is; undefined where it is all of it. */
export function cutOf({ cutStart, cutEnd }: Pick<Item, "cutStart" | "cutEnd">): Cut | undefined {
  return cutStart === null ? undefined : { start: cutStart, end: cutEnd ?? undefined };
}

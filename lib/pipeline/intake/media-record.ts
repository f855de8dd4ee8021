import type { Transaction } from "@/lib/platform/database/client";
import type { PlayableVideo } from "@/lib/platform/media/probe";
import type { HashedFile } from "@/lib/platform/media/storage";

/** Call it after `keepFile`, so that no record names a file that is not there. */
export async function recordMedia(tx: Transaction, file: HashedFile, video?: PlayableVideo): Promise<void> {
  await tx.media.createMany({
    data: [{ hash: file.hash, bytes: file.bytes, contentType: "application/octet-stream", ...video }],
    skipDuplicates: true,
  });
}

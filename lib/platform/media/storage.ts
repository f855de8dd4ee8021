import { createHash } from "node:crypto";
import { createReadStream } from "node:fs";
import { lstat, open, stat } from "node:fs/promises";
import path from "node:path";
import { config } from "../config";
import { mediaStore, usesBucket } from "./store/current";
import { type Chunks, keyOf } from "./store/store";

export { flush, statIfThere, withTemporaryFile } from "./scratch";

/** A whole file in the temporary folder, not yet in the store. */
export interface HashedFile {
  path: string;
  /** The SHA-256 of its bytes. */
  hash: string;
  bytes: number;
}

/** Where a file is when the store is the data folder. Only links, and tests, have a reason to know. */
export function mediaPath(hash: string): string {
  return path.join(config.mediaFolder, keyOf(hash));
}

/** Hashes while it writes, a chunk at a time. */
export async function writeHashed(file: string, chunks: Chunks): Promise<HashedFile> {
  const hash = createHash("sha256");
  let bytes = 0;
  const handle = await open(file, "wx");
  try {
    for await (const chunk of chunks) {
      hash.update(chunk);
      bytes += chunk.length;
      await handle.appendFile(chunk);
    }
  } finally {
    await handle.close();
  }
  return { path: file, hash: hash.digest("hex"), bytes };
}

/** Passes the chunks on, and fails at their end unless they have this hash. */
export async function* verified(
  chunks: AsyncIterable<Buffer>,
  hash: string,
  fault: () => Error,
): AsyncGenerator<Buffer> {
  const sum = createHash("sha256");
  for await (const chunk of chunks) {
    sum.update(chunk);
    yield chunk;
  }
  if (sum.digest("hex") !== hash) throw fault();
}

/** For a file that another program wrote. */
export async function hashFile(file: string): Promise<HashedFile> {
  const hash = createHash("sha256");
  const chunks: AsyncIterable<Buffer> = createReadStream(file);
  for await (const chunk of chunks) hash.update(chunk);
  return { path: file, hash: hash.digest("hex"), bytes: (await stat(file)).size };
}

/** Whether the store has these bytes itself. A link to a file elsewhere does not count. */
export async function isHeld({ hash, bytes }: Omit<HashedFile, "path">): Promise<boolean> {
  if ((await mediaStore().find(keyOf(hash)))?.bytes !== bytes) return false;
  return usesBucket() || (await lstat(mediaPath(hash))).isFile();
}

/** Moves a temporary file into the store, where it appears whole or not at all, and is durable once this returns. */
export async function keepFile(file: HashedFile): Promise<void> {
  if (!(await isHeld(file))) await mediaStore().moveIn(keyOf(file.hash), file.path);
}

/** Stores what is already in memory. Bytes that are there already are not written again. */
export async function keepBytes(chunks: readonly Uint8Array[]): Promise<Omit<HashedFile, "path">> {
  const hash = chunks.reduce((sum, chunk) => sum.update(chunk), createHash("sha256")).digest("hex");
  const bytes = chunks.reduce((sum, chunk) => sum + chunk.length, 0);
  if (!(await isHeld({ hash, bytes }))) await mediaStore().write(keyOf(hash), chunks);
  return { hash, bytes };
}

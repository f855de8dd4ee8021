import { createHash, randomUUID } from "node:crypto";
import { createReadStream } from "node:fs";
import { lstat, mkdir, open, readdir, rename, rm, stat } from "node:fs/promises";
import path from "node:path";
import { config } from "../config";
import { codeOf } from "../errors";

/** A whole file in the temporary folder, not yet in the store. */
export interface HashedFile {
  path: string;
  /** The SHA-256 of its bytes. */
  hash: string;
  bytes: number;
}

type Chunks = AsyncIterable<Uint8Array> | Iterable<Uint8Array>;

const ABANDONED_AFTER_MS = 6 * 60 * 60 * 1000;

export function mediaPath(hash: string): string {
  if (!/^[\da-f]{64}$/.test(hash)) throw new Error(`"${hash}" is not a SHA-256 hash.`);
  return path.join(config.mediaFolder, hash.slice(0, 2), hash);
}

/** Undefined where there is no such file. */
export async function statIfThere(file: string): Promise<{ size: number; mtimeMs: number } | undefined> {
  try {
    return await stat(file);
  } catch (error) {
    if (codeOf(error) === "ENOENT") return undefined;
    throw error;
  }
}

/** A process that was killed leaves its temporary file behind. One in use is written to all the time. */
async function removeAbandoned(folder: string): Promise<void> {
  for (const name of await readdir(folder)) {
    const file = path.join(folder, name);
    const found = await statIfThere(file);
    if (found && Date.now() - found.mtimeMs > ABANDONED_AFTER_MS) await rm(file, { force: true });
  }
}

/** Lends a path on the store's own disk. Whatever is still there when `work` ends is removed. */
export async function withTemporaryFile<T>(work: (file: string) => Promise<T>): Promise<T> {
  const folder = path.join(config.mediaFolder, "incoming");
  await mkdir(folder, { recursive: true });
  await removeAbandoned(folder);
  const file = path.join(folder, randomUUID());
  try {
    return await work(file);
  } finally {
    await rm(file, { force: true });
  }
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

/** For a file that another program wrote. */
export async function hashFile(file: string): Promise<HashedFile> {
  const hash = createHash("sha256");
  const chunks: AsyncIterable<Buffer> = createReadStream(file);
  for await (const chunk of chunks) hash.update(chunk);
  return { path: file, hash: hash.digest("hex"), bytes: (await stat(file)).size };
}

export async function flush(target: string, flags: "r" | "r+"): Promise<void> {
  const handle = await open(target, flags);
  try {
    await handle.sync();
  } finally {
    await handle.close();
  }
}

/** Whether the store has these bytes itself. A link to a file elsewhere does not count. */
export async function isHeld({ hash, bytes }: Omit<HashedFile, "path">): Promise<boolean> {
  const found = await lstat(mediaPath(hash)).catch(() => undefined);
  return found !== undefined && found.isFile() && found.size === bytes;
}

/** Moves a file into the store, where it appears whole or not at all, and is on disk once this returns. */
export async function keepFile(file: HashedFile): Promise<void> {
  const target = mediaPath(file.hash);
  if (await isHeld(file)) return;
  await mkdir(path.dirname(target), { recursive: true });
  await flush(file.path, "r+");
  await rename(file.path, target);
  await flush(path.dirname(target), "r");
  await flush(config.mediaFolder, "r");
}

/** Stores what is already in memory. Bytes that are there already are not written again. */
export async function keepBytes(chunks: readonly Uint8Array[]): Promise<Omit<HashedFile, "path">> {
  const hash = chunks.reduce((sum, chunk) => sum.update(chunk), createHash("sha256")).digest("hex");
  const bytes = chunks.reduce((sum, chunk) => sum + chunk.length, 0);
  if (!(await isHeld({ hash, bytes }))) {
    await withTemporaryFile(async (file) => keepFile(await writeHashed(file, chunks)));
  }
  return { hash, bytes };
}

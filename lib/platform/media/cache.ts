import { link, mkdir, readdir, rm, stat, utimes, writeFile } from "node:fs/promises";
import path from "node:path";
import { config } from "../config";
import { codeOf } from "../errors";
import { withTemporaryFile } from "./scratch";

// Whoever uses a copy has a hard link of their own to it, so any process may drop it from the cache at any time.

const downloads = new Map<string, Promise<void>>();

function ignoring(code: string): (error: unknown) => undefined {
  return (error) => {
    if (codeOf(error) !== code) throw error;
    return undefined;
  };
}

/** Drops the longest unused. A copy in use stays, since its room would not come free. */
async function trim(): Promise<void> {
  const copies = [];
  for (const name of await readdir(config.cacheFolder)) {
    const file = path.join(config.cacheFolder, name);
    const found = await stat(file).catch(ignoring("ENOENT"));
    if (found) copies.push({ file, bytes: found.size, usedMs: found.mtimeMs, isInUse: found.nlink > 1 });
  }
  let excess = copies.reduce((sum, { bytes }) => sum + bytes, 0) - config.cacheBytes;
  for (const { file, bytes, isInUse } of copies.toSorted((a, b) => a.usedMs - b.usedMs)) {
    if (excess <= 0) return;
    if (isInUse) continue;
    await rm(file, { force: true });
    excess -= bytes;
  }
}

async function borrow(cached: string, own: string): Promise<boolean> {
  const now = new Date();
  // Dated first: a temporary file with an old date would be taken for abandoned.
  const borrowing = utimes(cached, now, now).then(() => link(cached, own));
  return (await borrowing.then(() => true, ignoring("ENOENT"))) ?? false;
}

async function download(cached: string, own: string, chunks: AsyncIterable<Buffer>): Promise<void> {
  await writeFile(own, chunks, { flush: true });
  await mkdir(config.cacheFolder, { recursive: true });
  await link(own, cached).catch(ignoring("EEXIST"));
  await trim();
}

/** Lends a copy on this machine of what `read` gives, which is read only when the cache lacks that name. */
export function withCachedCopy<T>(
  name: string,
  read: () => AsyncIterable<Buffer>,
  work: (file: string) => Promise<T>,
): Promise<T> {
  const cached = path.join(config.cacheFolder, name);
  return withTemporaryFile(async (own) => {
    while (!(await borrow(cached, own))) {
      const shared = downloads.get(cached);
      if (!shared) {
        const mine = download(cached, own, read()).finally(() => downloads.delete(cached));
        downloads.set(cached, mine);
        await mine;
        break;
      }
      await shared;
    }
    return work(own);
  });
}

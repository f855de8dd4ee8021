import { buffer } from "node:stream/consumers";
import { log } from "../log";
import { withTemporaryFile } from "./scratch";
import { mediaStore } from "./store/current";
import { keyOf, missingFrom, type StoredFile } from "./store/store";

function derivedKey(hash: string, name: string): string {
  return `derived/${keyOf(hash)}.${name}`;
}

const underWay = new Map<string, Promise<Buffer>>();

async function keptOrMade(key: string, make: () => Promise<Buffer>): Promise<Buffer> {
  const store = mediaStore();
  const kept = await buffer(store.read(key)).catch(() => undefined);
  if (kept) return kept;
  const made = await make();
  await store
    .write(key, [made])
    .catch((error: unknown) => log.warn({ err: error, key }, "What was made from a video could not be kept"));
  return made;
}

/**
 * Something that follows from a stored video, such as its poster. Callers at the same time share one making. A
 * failure is not kept, and whatever is deleted from the store is made again.
 */
export async function madeOnce(hash: string, name: string, make: () => Promise<Buffer>): Promise<Buffer> {
  const key = derivedKey(hash, name);
  const shared = underWay.get(key);
  // The first caller may have called its work off, which is no answer for this one.
  if (shared) return shared.catch(() => madeOnce(hash, name, make));
  const making = keptOrMade(key, make).finally(() => underWay.delete(key));
  underWay.set(key, making);
  return making;
}

const filesUnderWay = new Map<string, Promise<StoredFile>>();

async function foundOrWritten(key: string, write: (file: string) => Promise<void>): Promise<StoredFile> {
  const store = mediaStore();
  const kept = await store.find(key);
  if (kept) return kept;
  await withTemporaryFile(async (temporary) => {
    await write(temporary);
    // Another process may have made it meanwhile, and a player may be half way through that one.
    if (!(await store.find(key))) await store.moveIn(key, temporary);
  });
  const made = await store.find(key);
  if (!made) throw missingFrom(store);
  return made;
}

/** The same for something too large to hold in memory, which `write` puts in a file. */
export function fileMadeOnce(
  hash: string,
  name: string,
  write: (file: string) => Promise<void>,
): Promise<StoredFile> {
  const key = derivedKey(hash, name);
  const making =
    filesUnderWay.get(key) ?? foundOrWritten(key, write).finally(() => filesUnderWay.delete(key));
  filesUnderWay.set(key, making);
  return making;
}

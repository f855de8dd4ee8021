import { mkdir, readFile, rename, writeFile } from "node:fs/promises";
import path from "node:path";
import { config } from "../config";
import { log } from "../log";
import { flush, statIfThere, withTemporaryFile } from "./storage";

/** The file appears whole or not at all. */
export async function writeAtOnce(file: string, content: Uint8Array | string): Promise<void> {
  await mkdir(path.dirname(file), { recursive: true });
  await withTemporaryFile(async (temporary) => {
    await writeFile(temporary, content, { flush: true });
    await rename(temporary, file);
  });
}

function derivedPath(hash: string, name: string): string {
  return path.join(config.mediaFolder, "derived", hash.slice(0, 2), `${hash}.${name}`);
}

const underWay = new Map<string, Promise<Buffer>>();

async function keptOrMade(file: string, make: () => Promise<Buffer>): Promise<Buffer> {
  const kept = await readFile(file).catch(() => undefined);
  if (kept) return kept;
  const made = await make();
  await writeAtOnce(file, made).catch((error: unknown) =>
    log.warn({ err: error, file }, "What was made from a video could not be kept"),
  );
  return made;
}

/**
 * Something that follows from a stored video, such as its poster. Callers at the same time share one making. A
 * failure is not kept, and whatever is deleted from the folder is made again.
 */
export async function madeOnce(hash: string, name: string, make: () => Promise<Buffer>): Promise<Buffer> {
  const file = derivedPath(hash, name);
  const shared = underWay.get(file);
  // The first caller may have called its work off, which is no answer for this one.
  if (shared) return shared.catch(() => madeOnce(hash, name, make));
  const making = keptOrMade(file, make).finally(() => underWay.delete(file));
  underWay.set(file, making);
  return making;
}

const filesUnderWay = new Map<string, Promise<void>>();

/** The same for something too large to hold in memory, which `write` puts in a file. Returns where it is kept. */
export async function fileMadeOnce(
  hash: string,
  name: string,
  write: (file: string) => Promise<void>,
): Promise<string> {
  const file = derivedPath(hash, name);
  async function makeIfMissing(): Promise<void> {
    if (await statIfThere(file)) return;
    await mkdir(path.dirname(file), { recursive: true });
    await withTemporaryFile(async (temporary) => {
      await write(temporary);
      await flush(temporary, "r+");
      await rename(temporary, file);
    });
  }
  const making = filesUnderWay.get(file) ?? makeIfMissing().finally(() => filesUnderWay.delete(file));
  filesUnderWay.set(file, making);
  await making;
  return file;
}

import { mkdir, readFile, rename, writeFile } from "node:fs/promises";
import path from "node:path";
import { config } from "../config";
import { log } from "../log";
import { withTemporaryFile } from "./storage";

/** The file appears whole or not at all. */
export async function writeAtOnce(file: string, content: Uint8Array | string): Promise<void> {
  await mkdir(path.dirname(file), { recursive: true });
  await withTemporaryFile(async (temporary) => {
    await writeFile(temporary, content, { flush: true });
    await rename(temporary, file);
  });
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
  const file = path.join(config.mediaFolder, "derived", hash.slice(0, 2), `${hash}.${name}`);
  const shared = underWay.get(file);
  // The first caller may have called its work off, which is no answer for this one.
  if (shared) return shared.catch(() => madeOnce(hash, name, make));
  const making = keptOrMade(file, make).finally(() => underWay.delete(file));
  underWay.set(file, making);
  return making;
}

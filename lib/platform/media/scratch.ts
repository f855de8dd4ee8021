import { randomUUID } from "node:crypto";
import { mkdir, open, readdir, rm, stat } from "node:fs/promises";
import path from "node:path";
import { config } from "../config";
import { codeOf } from "../errors";

/** The folder of temporary files, inside the media folder so that keeping one there is a move. */
export const INCOMING = "incoming";
const ABANDONED_AFTER_MS = 6 * 60 * 60 * 1000;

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

/** Lends a path in the data folder. Whatever is still there when `work` ends is removed. */
export async function withTemporaryFile<T>(work: (file: string) => Promise<T>): Promise<T> {
  const folder = path.join(config.mediaFolder, INCOMING);
  await mkdir(folder, { recursive: true });
  await removeAbandoned(folder);
  const file = path.join(folder, randomUUID());
  try {
    return await work(file);
  } finally {
    await rm(file, { force: true });
  }
}

export async function flush(target: string, flags: "r" | "r+"): Promise<void> {
  const handle = await open(target, flags);
  try {
    await handle.sync();
  } finally {
    await handle.close();
  }
}

import { createHash } from "node:crypto";
import { createReadStream } from "node:fs";
import { mkdir, readFile, readlink, rename, symlink } from "node:fs/promises";
import path from "node:path";
import { config } from "../config";
import { codeOf, ExpectedError } from "../errors";
import { statIfThere, withTemporaryFile } from "./scratch";
import { type HashedFile, isHeld, mediaPath, verified } from "./storage";
import { mediaStore, usesBucket } from "./store/current";
import { FolderStore } from "./store/folder";
import { keyOf } from "./store/store";

// A linked file stays where it is, and the store holds a symbolic link to it. A stamp records the size and the
// time of change that it had when it was hashed, so a change shows without reading it again. Other machines could
// not follow a link, so a bucket gets a copy.

interface Stamp {
  hash: string;
  bytes: number;
  modifiedMs: number;
}

/** Always in the data folder: a path means nothing on another machine. */
function stampKey(file: string): string {
  return `links/${createHash("sha256").update(file).digest("hex")}`;
}

/** The hash of a file that was linked earlier and has not changed since. */
export async function knownHashOf(file: string): Promise<string | undefined> {
  const stamp = await readFile(path.join(config.mediaFolder, stampKey(file)), "utf8")
    .then((text) => JSON.parse(text) as Stamp)
    .catch(() => undefined);
  const found = await statIfThere(file);
  return stamp && found?.size === stamp.bytes && found.mtimeMs === stamp.modifiedMs ? stamp.hash : undefined;
}

/** Where the file with this hash is, if it is linked. */
export async function linkTargetOf(hash: string): Promise<string | undefined> {
  if (usesBucket()) return undefined;
  try {
    return await readlink(mediaPath(hash));
  } catch (error) {
    if (codeOf(error) === "EINVAL" || codeOf(error) === "ENOENT") return undefined;
    throw error;
  }
}

async function copyToBucket({ path: file, hash }: HashedFile): Promise<void> {
  const changed = (): Error =>
    new ExpectedError(
      "conflict",
      `${path.basename(file)} changed while it was being copied. Import it again.`,
    );
  await mediaStore().write(keyOf(hash), verified(createReadStream(file), hash, changed));
}

/** `modifiedMs` is from before the file was hashed. Bytes that the store already holds are not linked. */
export async function linkFile(file: HashedFile, modifiedMs: number): Promise<void> {
  const stamp: Stamp = { hash: file.hash, bytes: file.bytes, modifiedMs };
  await new FolderStore(config.mediaFolder).write(stampKey(file.path), [Buffer.from(JSON.stringify(stamp))]);
  if (await isHeld(file)) return;
  if (usesBucket()) return copyToBucket(file);
  const place = mediaPath(file.hash);
  await mkdir(path.dirname(place), { recursive: true });
  await withTemporaryFile(async (link) => {
    await symlink(file.path, link);
    await rename(link, place);
  });
}

/** Refuses a linked file that has moved or changed. Any other file passes. */
export async function requireLinkIntact(hash: string): Promise<void> {
  const target = await linkTargetOf(hash);
  if (target === undefined || (await knownHashOf(target)) === hash) return;
  const name = path.basename(target);
  const message = (await statIfThere(target))
    ? `The linked video ${name} has changed since it was imported. Import the original file again.`
    : `The linked video ${name} is no longer where it was. Put it back, or import it from its new place.`;
  throw new ExpectedError("conflict", message);
}

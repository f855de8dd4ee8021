import { createHash } from "node:crypto";
import { mkdir, readFile, readlink, rename, symlink } from "node:fs/promises";
import path from "node:path";
import { config } from "../config";
import { codeOf, ExpectedError } from "../errors";
import { writeAtOnce } from "./made-once";
import { type HashedFile, isHeld, mediaPath, statIfThere, withTemporaryFile } from "./storage";

// A linked file stays where it is, and the store holds a symbolic link to it. A stamp records the size and the
// time of change that it had when it was hashed, so a change shows without reading it again.

interface Stamp {
  hash: string;
  bytes: number;
  modifiedMs: number;
}

function stampPath(file: string): string {
  return path.join(config.mediaFolder, "links", createHash("sha256").update(file).digest("hex"));
}

/** The hash of a file that was linked earlier and has not changed since. */
export async function knownHashOf(file: string): Promise<string | undefined> {
  const stamp = await readFile(stampPath(file), "utf8")
    .then((text) => JSON.parse(text) as Stamp)
    .catch(() => undefined);
  const found = await statIfThere(file);
  return stamp && found?.size === stamp.bytes && found.mtimeMs === stamp.modifiedMs ? stamp.hash : undefined;
}

/** Where the file with this hash is, if it is linked. */
export async function linkTargetOf(hash: string): Promise<string | undefined> {
  try {
    return await readlink(mediaPath(hash));
  } catch (error) {
    if (codeOf(error) === "EINVAL" || codeOf(error) === "ENOENT") return undefined;
    throw error;
  }
}

/** `modifiedMs` is from before the file was hashed. Bytes that the store already holds are not linked. */
export async function linkFile(file: HashedFile, modifiedMs: number): Promise<void> {
  const stamp: Stamp = { hash: file.hash, bytes: file.bytes, modifiedMs };
  await writeAtOnce(stampPath(file.path), JSON.stringify(stamp));
  if (await isHeld(file)) return;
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

/** The path of a stored or linked video that is still what was imported. */
export async function intactVideo(hash: string): Promise<string> {
  await requireLinkIntact(hash);
  if (await statIfThere(mediaPath(hash))) return mediaPath(hash);
  throw new ExpectedError("not_found", "This clip's video is missing from the data folder.");
}

import path from "node:path";
import { config } from "../config";
import { ExpectedError } from "../errors";
import { withCachedCopy } from "./cache";
import { requireLinkIntact } from "./links";
import { verified } from "./storage";
import { mediaStore, usesBucket } from "./store/current";
import { keyOf, type StoredFile } from "./store/store";

function lost(fault: "missing from" | "damaged in"): ExpectedError {
  return new ExpectedError("not_found", `This clip's video is ${fault} ${mediaStore().name}.`);
}

/** A stored or linked video that is still what was imported. */
export async function intactVideo(hash: string): Promise<StoredFile> {
  await requireLinkIntact(hash);
  const found = await mediaStore().find(keyOf(hash));
  if (!found) throw lost("missing from");
  return found;
}

/** Lends the path of a stored file, for ffmpeg and whatever else needs one. It is valid until `work` ends. */
export function withLocalFile<T>(
  key: string,
  work: (file: string) => Promise<T>,
  read: () => AsyncIterable<Buffer> = () => mediaStore().read(key),
): Promise<T> {
  if (usesBucket()) return withCachedCopy(path.basename(key), read, work);
  return work(path.join(config.mediaFolder, key));
}

/** The same for a video, which is checked first. */
export async function withVideoFile<T>(hash: string, work: (file: string) => Promise<T>): Promise<T> {
  const { key } = await intactVideo(hash);
  return withLocalFile(key, work, () => verified(mediaStore().read(key), hash, () => lost("damaged in")));
}

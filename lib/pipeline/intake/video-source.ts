import { createHash } from "node:crypto";
import { copyFile, link, realpath, stat } from "node:fs/promises";
import { createReadStream } from "node:fs";
import { db } from "@/lib/platform/database/client";
import { isExpectedError } from "@/lib/platform/errors";
import { knownHashOf, linkFile } from "@/lib/platform/media/links";
import { type HashedFile, keepFile, withTemporaryFile, writeHashed } from "@/lib/platform/media/storage";
import { withVideoFile } from "@/lib/platform/media/stored-video";
import { chunksWithinLimit, type IncomingFile } from "./limits";
import { whyUnreadable } from "./local-files";
import { refusal } from "./report";

/** A finished upload on this machine. `storeVideo` removes it once its clip is recorded. */
export interface UploadedVideo {
  fileName: string;
  movePath: string;
}

/** A file that stays where it is. It is hashed again only when it has changed. */
export interface LinkedVideo {
  fileName: string;
  linkPath: string;
}

/** A video that is in the store already. Never take its hash from a request. */
export interface KeptVideo {
  fileName: string;
  hash: string;
}

export type VideoSource = IncomingFile | UploadedVideo | LinkedVideo | KeptVideo;

/** A video that can be read, and is not in the store until `keep` is called. */
export interface Arrival {
  file: HashedFile;
  keep: () => Promise<void>;
}

const CHUNK_BYTES = 1024 * 1024;

async function hashInPlace(fileName: string, path: string, size: number): Promise<HashedFile> {
  async function* read(): AsyncGenerator<Uint8Array> {
    yield* createReadStream(path, { highWaterMark: CHUNK_BYTES });
  }
  const hash = createHash("sha256");
  for await (const chunk of chunksWithinLimit("video", { fileName, size, bytes: read() })) hash.update(chunk);
  return { path, hash: hash.digest("hex"), bytes: size };
}

async function linked({ fileName, linkPath }: LinkedVideo): Promise<Arrival> {
  const path = await realpath(linkPath);
  const { size, mtimeMs } = await stat(path);
  const hash = await knownHashOf(path);
  const file = hash === undefined ? await hashInPlace(fileName, path, size) : { path, hash, bytes: size };
  if ((await stat(path)).mtimeMs !== mtimeMs) {
    throw refusal("conflict", fileName, "This file is still being written. Import it once it is whole.");
  }
  return { file, keep: () => linkFile(file, mtimeMs) };
}

/** The store gets a second name for the upload, so that an import which is killed still finds the first. */
async function uploaded({ fileName, movePath }: UploadedVideo, temporary: string): Promise<Arrival> {
  const file = await hashInPlace(fileName, movePath, (await stat(movePath)).size);
  async function keep(): Promise<void> {
    await link(movePath, temporary).catch(() => copyFile(movePath, temporary));
    await keepFile({ ...file, path: temporary });
  }
  return { file, keep };
}

async function withKept<T>({ hash }: KeptVideo, work: (arrival: Arrival) => Promise<T>): Promise<T> {
  const { bytes } = await db().media.findUniqueOrThrow({ where: { hash } });
  return withVideoFile(hash, (path) =>
    work({ file: { path, hash, bytes: Number(bytes) }, keep: () => Promise.resolve() }),
  );
}

async function arrive(source: Exclude<VideoSource, KeptVideo>, temporary: string): Promise<Arrival> {
  if ("bytes" in source) {
    const file = await writeHashed(temporary, chunksWithinLimit("video", source));
    return { file, keep: () => keepFile(file) };
  }
  return ("linkPath" in source ? linked(source) : uploaded(source, temporary)).catch((error: unknown) => {
    throw isExpectedError(error) ? error : refusal("invalid", source.fileName, whyUnreadable(error));
  });
}

/** Hashes a video, wherever it comes from. Nothing of it stays unless `work` keeps it. */
export function withArrival<T>(source: VideoSource, work: (arrival: Arrival) => Promise<T>): Promise<T> {
  if ("hash" in source) return withKept(source, work);
  return withTemporaryFile(async (temporary) => work(await arrive(source, temporary)));
}

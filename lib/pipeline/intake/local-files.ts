import { createReadStream } from "node:fs";
import { readdir, realpath, stat } from "node:fs/promises";
import path from "node:path";
import { buffer } from "node:stream/consumers";
import type { Collection } from "@/lib/formats/collection/collection";
import { NO_PLAN, type Plan, planImport, planManifest } from "@/lib/formats/collection/plan";
import { foldKey, clipKeyOf, isClutter, kindOfFile } from "@/lib/formats/file-names";
import { limitsOf } from "@/lib/formats/limits";
import { readManifest } from "@/lib/formats/manifest";
import { looseSubtitlesOf, pairFiles } from "@/lib/formats/pairing";
import type { Problem } from "@/lib/formats/problem";
import { unlessUnicode } from "@/lib/formats/text";
import { config } from "@/lib/platform/config";
import { codeOf, isExpectedError, messageOf } from "@/lib/platform/errors";
import type { IncomingFile } from "./limits";
import { problemsOfRefusal, refusal } from "./report";
import { examineVideo } from "./video-checks";

/** What there is to import. Its paths are relative to `folder`. */
export interface FolderScan extends Plan {
  folder: string;
  files: Collection;
}

type Sizes = Map<string, number>;

const CHUNK_BYTES = 1024 * 1024;

export function whyUnreadable(error: unknown): string {
  const code = codeOf(error);
  if (code === "ENOENT" || code === "ENOTDIR") return "There is no such file or folder.";
  if (code === "EACCES" || code === "EPERM") return "This cannot be read: permission denied.";
  return `This cannot be read: ${messageOf(error)}`;
}

/** Opened only when it is read. A fault in reading it is this file's alone. */
export async function localFile(folder: string, fileName: string): Promise<IncomingFile> {
  const file = path.resolve(folder, fileName);
  const refuse = (error: unknown): never => {
    throw refusal("invalid", fileName, whyUnreadable(error));
  };
  async function* chunks(): AsyncGenerator<Uint8Array> {
    try {
      yield* createReadStream(file, { highWaterMark: CHUNK_BYTES });
    } catch (error) {
      refuse(error);
    }
  }
  const { size } = await stat(file).catch(refuse);
  return { fileName, size, bytes: chunks() };
}

/** Follows links, as a Hugging Face cache or git-annex needs, but enters no folder twice. */
async function listFiles(root: string): Promise<{ sizes: Sizes; problems: Problem[] }> {
  const sizes: Sizes = new Map();
  const problems: Problem[] = [];
  const entered = new Set<string>();

  async function visit(relative: string): Promise<void> {
    const absolute = path.join(root, relative);
    try {
      const found = await stat(absolute);
      if (found.isFile()) sizes.set(relative, found.size);
      if (!found.isDirectory()) return;
      const real = await realpath(absolute);
      if (entered.has(real)) return;
      entered.add(real);
      for (const name of (await readdir(absolute)).sort()) {
        if (!isClutter(name)) await visit(path.posix.join(relative, name));
      }
    } catch (error) {
      problems.push({ severity: "error", file: relative || root, message: whyUnreadable(error) });
    }
  }

  await visit("");
  return { sizes, problems };
}

/** Those of the names that are files. */
async function sizesOf(folder: string, names: Iterable<string>): Promise<Sizes> {
  const sizes: Sizes = new Map();
  for (const name of names) {
    const found = await stat(path.resolve(folder, name)).catch(() => undefined);
    if (found?.isFile()) sizes.set(name, found.size);
  }
  return sizes;
}

function collectionOf(folder: string, sizes: Sizes): Collection {
  const fail = (error: unknown): never => {
    const [refused] = (isExpectedError(error) && problemsOfRefusal(error)) || [];
    throw new Error(refused?.message ?? whyUnreadable(error));
  };
  return {
    name: path.basename(path.resolve(folder)),
    sizes,
    read: (name, firstBytes = Infinity) =>
      buffer(createReadStream(path.resolve(folder, name), { end: firstBytes - 1 })).catch(fail),
    secondsOf: (name) =>
      examineVideo(name, path.resolve(folder, name)).then(({ duration }) => duration, fail),
  };
}

export type LocalFiles = Pick<FolderScan, "folder" | "files" | "problems">;

/** A folder and all below it, or one file. Nothing is read but names. */
export async function localFiles(target: string): Promise<LocalFiles> {
  const found = await stat(target).catch(() => undefined);
  if (found && !found.isDirectory()) {
    const folder = path.dirname(target);
    return {
      folder,
      files: collectionOf(folder, new Map([[path.basename(target), found.size]])),
      problems: [],
    };
  }
  const { sizes, problems } = await listFiles(target);
  return { folder: target, files: collectionOf(target, sizes), problems };
}

/** A folder and all below it. Nothing is read but names and tables. */
export async function scanFolder(folder: string, encoding?: string): Promise<FolderScan> {
  const { files, problems } = await localFiles(folder);
  const plan = await planImport(files, { limits: config.limits, encoding });
  return { ...plan, folder, files, problems: [...problems, ...plan.problems] };
}

/** The files that a manifest names outside its own folder, with the subtitles beside each such video. */
async function filesElsewhere(folder: string, written: readonly string[]): Promise<Sizes> {
  const outside = written.filter((name) => path.isAbsolute(name) || name.startsWith("../"));
  const neighbours: string[] = [];
  for (const parent of new Set(outside.map((name) => path.dirname(name)))) {
    const names = await readdir(path.resolve(folder, parent)).catch(() => []);
    for (const name of names) neighbours.push(path.join(parent, name));
  }
  return sizesOf(folder, new Set([...outside, ...neighbours]));
}

/** The clips that one manifest lists. Whoever names it on the command line may read any file, and so may it. */
export async function scanManifest(file: string, bytes: Uint8Array, encoding?: string): Promise<FolderScan> {
  const [folder, name] = [path.dirname(file), path.basename(file)];
  const limits = limitsOf("manifest", config.limits);
  const manifest = readManifest(bytes, { encoding: unlessUnicode(bytes, encoding), limits });
  const written = manifest.rows.flatMap(({ video, subtitles }) =>
    video ? [video, ...subtitles] : subtitles,
  );
  const below = manifest.rows.length > 0 ? (await listFiles(folder)).sizes : [];
  const sizes = new Map([...below, ...(await filesElsewhere(folder, written))]);
  return { ...planManifest(name, manifest, [...sizes.keys()]), folder, files: collectionOf(folder, sizes) };
}

/** One video, with the subtitles beside it. */
export async function scanVideo(file: string): Promise<FolderScan> {
  const [folder, video] = [path.dirname(file), path.basename(file)];
  const key = clipKeyOf(video);
  // The other videos stay in, so that `a.en.srt` goes with `a.en.mp4` where there is one.
  const others = (await readdir(folder).catch(() => [])).filter(
    (name) => kindOfFile(name) !== "video" || foldKey(clipKeyOf(name)) !== foldKey(key),
  );
  const paired = pairFiles([video, ...others]).clips.find((clip) => clip.video === video);
  const subtitles = paired?.subtitles ?? [];
  const sizes = await sizesOf(folder, [video, ...subtitles.map((track) => track.path)]);
  return { ...NO_PLAN, clips: [{ key, video, subtitles }], folder, files: collectionOf(folder, sizes) };
}

/** One subtitle file, for a clip that was imported earlier. */
export async function scanSubtitles(file: string): Promise<FolderScan> {
  const [folder, name] = [path.dirname(file), path.basename(file)];
  const files = collectionOf(folder, await sizesOf(folder, [name]));
  return { ...NO_PLAN, ...looseSubtitlesOf([name]), folder, files };
}

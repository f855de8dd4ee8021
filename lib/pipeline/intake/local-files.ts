import { createReadStream } from "node:fs";
import { readdir, realpath, stat } from "node:fs/promises";
import path from "node:path";
import { foldKey, clipKeyOf, isClutter, kindOfFile } from "@/lib/formats/file-names";
import { pairFiles, type Pairing } from "@/lib/formats/pairing";
import type { Problem } from "@/lib/formats/problem";
import { codeOf, messageOf } from "@/lib/platform/errors";
import type { IncomingFile } from "./limits";
import { refusal } from "./report";

/** What there is to import. Its paths are relative to `folder`. */
export interface FolderScan extends Pairing {
  folder: string;
}

const CHUNK_BYTES = 1024 * 1024;

export function whyUnreadable(error: unknown): string {
  const code = codeOf(error);
  if (code === "ENOENT" || code === "ENOTDIR") return "There is no such file or folder.";
  if (code === "EACCES" || code === "EPERM") return "This cannot be read: permission denied.";
  return `This cannot be read: ${messageOf(error)}`;
}

/** Opened only when it is read. A fault in reading it is this file's alone. */
export async function localFile(folder: string, fileName: string): Promise<IncomingFile> {
  const file = path.join(folder, fileName);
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
async function listFiles(root: string): Promise<{ paths: string[]; problems: Problem[] }> {
  const paths: string[] = [];
  const problems: Problem[] = [];
  const entered = new Set<string>();

  async function visit(relative: string): Promise<void> {
    const absolute = path.join(root, relative);
    try {
      const found = await stat(absolute);
      if (found.isFile()) paths.push(relative);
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
  return { paths, problems };
}

/** A folder and all below it. Nothing is read but names. */
export async function scanFolder(folder: string): Promise<FolderScan> {
  const { paths, problems } = await listFiles(folder);
  const pairing = pairFiles(paths);
  return { ...pairing, folder, problems: [...problems, ...pairing.problems] };
}

/** One video, with the subtitles beside it. */
export async function scanVideo(file: string): Promise<FolderScan> {
  const [folder, video] = [path.dirname(file), path.basename(file)];
  const key = clipKeyOf(video);
  // The other videos stay in, so that `a.en.srt` goes with `a.en.mp4` where there is one.
  const others = (await readdir(folder).catch(() => [])).filter(
    (name) => kindOfFile(name) !== "video" || foldKey(clipKeyOf(name)) !== foldKey(key),
  );
  const clip = pairFiles([video, ...others]).clips.find((paired) => paired.video === video);
  return {
    folder,
    clips: [clip ?? { key, video, subtitles: [] }],
    chainFiles: [],
    looseSubtitles: [],
    problems: [],
  };
}

/** One subtitle file, for a clip that was imported earlier. */
export function scanSubtitles(file: string): FolderScan {
  return { ...pairFiles([path.basename(file)]), folder: path.dirname(file) };
}

import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import os from "node:os";
import path from "node:path";
import { afterAll } from "vitest";

/** A folder that goes when the test file ends. Call it at the top of the file. */
export function scratchFolder(): string {
  const folder = mkdtempSync(path.join(os.tmpdir(), "undertone-test-"));
  afterAll(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

export function ffmpeg(args: string[], input?: Uint8Array): Buffer {
  return execFileSync("ffmpeg", ["-loglevel", "error", "-y", ...args], { input });
}

/** A small video in the usual codecs of its extension. `picture` and `sound` are ffmpeg source filters. */
export function makeVideo(
  file: string,
  { picture = "testsrc=s=64x48:r=10:d=2", sound = "sine=d=2", options = [] as string[] } = {},
): string {
  const sources = [picture, sound].filter(Boolean).flatMap((source) => ["-f", "lavfi", "-i", source]);
  const indexFirst = file.endsWith(".mp4") && !options.includes("-f") ? ["-movflags", "+faststart"] : [];
  ffmpeg([...sources, "-pix_fmt", "yuv420p", ...indexFirst, ...options, file]);
  return file;
}

/** Runs `work` as on a machine that has no ffmpeg. */
export async function withoutFfmpeg<T>(work: () => Promise<T>): Promise<T> {
  const { PATH } = process.env;
  process.env.PATH = path.join(os.tmpdir(), "undertone-no-programs");
  try {
    return await work();
  } finally {
    process.env.PATH = PATH;
  }
}

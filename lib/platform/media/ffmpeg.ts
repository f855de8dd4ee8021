import { spawn } from "node:child_process";
import os from "node:os";
import path from "node:path";
import { diskFull } from "../disk";
import { codeOf, ExpectedError } from "../errors";
import { findProgram } from "../programs.mjs";
import { installCommand } from "../system-packages.mjs";

/** Containers that hold their own media. Playlists (hls, concat, dash) name other files, and are left out. */
const CONTAINERS =
  "mov,matroska,avi,mpeg,mpegvideo,mpegts,asf,flv,ogg,mxf,dv,rm,m4v,h264,hevc,gif,nut,ivf,wtv,yuv4mpegpipe";
const KEPT_LOG_LENGTH = 4000;
const PROBE_TIME_LIMIT_SECONDS = 120;

type Program = "ffmpeg" | "ffprobe";

export interface FfmpegCall {
  input: string;
  /** Options of the input, such as where to seek. */
  before?: readonly string[];
  /** Options of the output, and the output. */
  after: readonly string[];
  timeLimitSeconds: number;
  signal?: AbortSignal;
}

interface Outcome {
  ended: "well" | "badly" | "late" | "missing";
  output: Buffer;
  log: string;
}

/** So that annotators' saves come first while a collection is converted. */
function lowerPriority(pid: number | undefined): void {
  try {
    if (pid !== undefined) os.setPriority(pid, os.constants.priority.PRIORITY_BELOW_NORMAL);
  } catch {
    // It has ended already, or the server itself runs lower still.
  }
}

/** Settles only once the process has gone, so that nothing writes to a file that the caller then removes. */
function execute(
  program: Program,
  args: readonly string[],
  timeLimitSeconds: number,
  signal?: AbortSignal,
): Promise<Outcome> {
  return new Promise((resolve, reject) => {
    const child = spawn(program, args, { stdio: ["ignore", "pipe", "pipe"], signal, killSignal: "SIGKILL" });
    lowerPriority(child.pid);
    const chunks: Buffer[] = [];
    let log = "";
    let cause: Outcome["ended"] | undefined;
    const timer = setTimeout(() => {
      cause = "late";
      child.kill("SIGKILL");
    }, timeLimitSeconds * 1000);
    child.stdout.on("data", (chunk: Buffer) => chunks.push(chunk));
    child.stderr.setEncoding("utf8").on("data", (text: string) => {
      log = (log + text).slice(-KEPT_LOG_LENGTH);
    });
    child.on("error", (error) => {
      if (codeOf(error) === "ENOENT" || codeOf(error) === "EACCES") cause = "missing";
      else if (!signal?.aborted) reject(error);
    });
    child.on("close", (code) => {
      clearTimeout(timer);
      resolve({ ended: cause ?? (code === 0 ? "well" : "badly"), output: Buffer.concat(chunks), log });
    });
  });
}

/** Looked up anew each time, so that installing ffmpeg needs no restart. */
export function hasFfmpeg(): boolean {
  return findProgram("ffmpeg") !== undefined && findProgram("ffprobe") !== undefined;
}

/** Undefined where ffmpeg is missing or does not run. */
export async function ffmpegVersion(): Promise<string | undefined> {
  const { ended, output } = await execute("ffmpeg", ["-version"], 30);
  return ended === "well" ? (/version (\S+)/.exec(output.toString())?.[1] ?? "unknown") : undefined;
}

export function ffmpegMissing(): ExpectedError {
  return new ExpectedError(
    "unavailable",
    `ffmpeg is not installed. Install it with: ${installCommand("ffmpeg")}`,
  );
}

/** ffmpeg's last words, without the paths and addresses in them. */
function failureOf(log: string, input: string): ExpectedError {
  if (log.includes("not on whitelist")) {
    return new ExpectedError("invalid", "This is not a video file of a kind that can be imported.");
  }
  if (log.includes("matches no streams")) return new ExpectedError("invalid", "This file has no picture.");
  const lines = log.replaceAll(`${input}: `, "").replaceAll(input, "the file").split("\n");
  const causes = new Set(lines.map((line) => line.replace(/^\[.*?\] /, "").trim()).filter(Boolean));
  const cause = [...causes].slice(-2).join("; ") || "it stopped without saying why";
  return new ExpectedError("invalid", `ffmpeg could not read this video: ${cause.replace(/\.$/, "")}.`);
}

async function run(
  program: Program,
  { input, before = [], after, timeLimitSeconds, signal }: FfmpegCall,
): Promise<Buffer> {
  signal?.throwIfAborted();
  const source = `file:${path.resolve(input)}`;
  const args = [
    ...["-hide_banner", "-loglevel", "error"],
    ...["-protocol_whitelist", "file", "-format_whitelist", CONTAINERS],
    ...[...before, "-i", source, ...after],
  ];
  const { ended, output, log } = await execute(program, args, timeLimitSeconds, signal);
  signal?.throwIfAborted();
  // Some versions of ffmpeg end well though they could not write the end of the file.
  if (/No space left on device|Disk quota exceeded/.test(log)) throw diskFull();
  switch (ended) {
    case "well":
      return output;
    case "missing":
      throw ffmpegMissing();
    case "late":
      throw new ExpectedError(
        "invalid",
        `ffmpeg was stopped after ${Math.round(timeLimitSeconds)} seconds on this video.`,
      );
    case "badly":
      throw failureOf(log, source);
  }
}

/** Runs ffmpeg on one file, which is all that it may read, and returns its standard output. */
export function runFfmpeg(call: FfmpegCall): Promise<Buffer> {
  return run("ffmpeg", { ...call, before: ["-nostdin", ...(call.before ?? [])] });
}

/** Runs ffprobe within the same bounds. */
export function runFfprobe(input: string, options: readonly string[], signal?: AbortSignal): Promise<Buffer> {
  return run("ffprobe", { input, after: options, timeLimitSeconds: PROBE_TIME_LIMIT_SECONDS, signal });
}

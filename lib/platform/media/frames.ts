import pLimit from "p-limit";
import { ExpectedError, isExpectedError } from "../errors";
import { runFfmpeg } from "./ffmpeg";
import { madeOnce } from "./made-once";
import { withVideoFile } from "./stored-video";

/** A path on this machine, or a video in the store. */
export type VideoFile = string | { hash: string };

export interface Frame {
  /** In seconds. */
  time: number;
  jpeg: Uint8Array;
}

export interface FrameRequest {
  duration: number;
  count: number;
  /** The longer side, in pixels. */
  size: number;
  signal?: AbortSignal;
}

/** Frames further apart than a usual keyframe interval are reached faster by seeking than by decoding all. */
const SEEK_BEYOND_SECONDS = 8;
const SEEKS_AT_ONCE = 2;
const POSTER_SIZE = 480;
/** The end of one JPEG and the start of the next. Inside a picture, 0xFF is always escaped. */
const BOUNDARY = Buffer.from([0xff, 0xd9, 0xff, 0xd8]);

/** Bit-exact and on one thread: replies are found by the hash of their request, frames included. */
function jpegOutput(filters: readonly string[], count: number, size: number): string[] {
  const sides = `w='max(1,round(${size}*min(1,dar)))':h='max(1,round(${size}/max(1,dar)))'`;
  const scale = `scale=${sides}:flags=bicubic+accurate_rnd+bitexact`;
  return [
    ...["-map", "0:V:0", "-vf", [...filters, scale, "setsar=1"].join(","), "-frames:v", String(count)],
    ...["-c:v", "mjpeg", "-pix_fmt", "yuvj420p", "-q:v", "4", "-threads", "1", "-flags", "+bitexact"],
    ...["-f", "image2pipe", "pipe:1"],
  ];
}

function splitJpegs(stream: Buffer): Uint8Array[] {
  const jpegs: Uint8Array[] = [];
  for (let start = 0; start < stream.length;) {
    const boundary = stream.indexOf(BOUNDARY, start);
    const end = boundary < 0 ? stream.length : boundary + 2;
    jpegs.push(stream.subarray(start, end));
    start = end;
  }
  return jpegs;
}

async function inOnePass(
  input: string,
  { duration, count, size, signal }: FrameRequest,
): Promise<Uint8Array[]> {
  const filters = [
    // Where the sound runs on past the picture, the last frame stays up, as it does in a player.
    `tpad=stop_mode=clone:stop_duration=${duration.toFixed(3)}`,
    `setpts=PTS-${(duration / count / 2).toFixed(6)}/TB`,
    `fps=fps=${(count / duration).toFixed(8)}:start_time=0:round=up`,
  ];
  const after = jpegOutput(filters, count, size);
  return splitJpegs(await runFfmpeg({ input, after, timeLimitSeconds: 120 + duration * 5, signal }));
}

async function bySeeking(
  input: string,
  times: number[],
  { size, signal }: FrameRequest,
): Promise<Uint8Array[]> {
  const limit = pLimit(SEEKS_AT_ONCE);
  const after = jpegOutput([], 1, size);
  try {
    const outputs = await limit.map(times, (time) =>
      runFfmpeg({ input, before: ["-ss", time.toFixed(3)], after, timeLimitSeconds: 120, signal }),
    );
    return outputs.flatMap(splitJpegs);
  } catch (error) {
    signal?.throwIfAborted();
    limit.clearQueue();
    // Some versions of ffmpeg fail, and others write nothing, when they seek past the last frame.
    if (isExpectedError(error) && error.code === "invalid") return [];
    throw error;
  }
}

function middlesOf({ duration, count }: FrameRequest): number[] {
  return Array.from(
    { length: count },
    (_, index) => Math.round((index + 0.5) * (duration / count) * 1000) / 1000,
  );
}

async function decodeFrames(file: string, request: FrameRequest, seeks: boolean): Promise<Buffer> {
  const { count } = request;
  const sought = seeks ? await bySeeking(file, middlesOf(request), request) : [];
  const jpegs = sought.length === count ? sought : await inOnePass(file, request);
  if (jpegs.length === count) return Buffer.concat(jpegs);
  throw new ExpectedError(
    "invalid",
    `Only ${jpegs.length} of ${count} frames could be read from this video.`,
  );
}

/**
 * Upright JPEGs from the middles of `count` equal stretches. The same file and request give the same bytes, and a
 * stored video is decoded for them only once.
 */
export async function extractFrames(file: VideoFile, request: FrameRequest): Promise<Frame[]> {
  const { duration, count, size } = request;
  const seeks = duration / count > SEEK_BEYOND_SECONDS;
  const decode = (input: string): Promise<Buffer> => decodeFrames(input, request, seeks);
  const stream = await (typeof file === "string"
    ? decode(file)
    : madeOnce(file.hash, `${count}x${size}-${duration}.mjpeg`, () => withVideoFile(file.hash, decode)));
  const times = middlesOf(request);
  return splitJpegs(stream).map((jpeg, index) => ({ time: times[index] ?? duration, jpeg }));
}

/** The frame in the middle, since clips often begin in black. */
export function extractPoster(file: string, duration: number): Promise<Buffer> {
  return decodeFrames(file, { duration, count: 1, size: POSTER_SIZE }, true);
}

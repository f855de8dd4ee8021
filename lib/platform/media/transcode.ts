import { rm } from "node:fs/promises";
import { ExpectedError, isExpectedError } from "../errors";
import { log } from "../log";
import { CUT_SHORT, endsInZeros } from "./damage";
import {
  type Cut,
  encodedPicture,
  encodedSound,
  FULL,
  isHighDynamicRange,
  isInterlaced,
  type Quality,
} from "./encoding";
import { runFfmpeg } from "./ffmpeg";
import { type PlayableVideo, probeVideo } from "./probe";
import { type Contents, longestKeyframeGap, readContents, type Stream } from "./streams";

export interface CopyRequest {
  cut?: Cut;
  quality?: Quality;
  /** What the input is, where browsers play it and only its container is to be rewritten. */
  playable?: PlayableVideo;
  signal?: AbortSignal;
}

/** One way to make the copy. */
interface Attempt {
  copiesPicture?: boolean;
  copiesSound?: boolean;
  mapsTones?: boolean;
  format?: "webm";
}

const FIT_PROFILES = new Set(["Constrained Baseline", "Baseline", "Main", "High"]);
const FIT_KEYFRAME_GAP_SECONDS = 5;
/** AVI and bare streams do not say when each frame is shown. */
const TIMED_CONTAINERS = new Set(["mov", "matroska", "flv", "mpegts"]);
/** A seek in any other may land after the keyframe that the first frames need. */
const INDEXED_CONTAINERS = new Set(["mov", "matroska"]);
const LEAD_SECONDS = { indexed: 1, other: 20 };
const SHORTFALL_SECONDS = 1;
const UNKNOWN_LENGTH_SECONDS = 60 * 60;

async function isFitPicture(input: string, picture: Stream, signal?: AbortSignal): Promise<boolean> {
  return (
    picture.codec_name === "h264" &&
    FIT_PROFILES.has(picture.profile) &&
    ["yuv420p", "yuvj420p"].includes(picture.pix_fmt) &&
    ["1:1", "0:1"].includes(picture.sample_aspect_ratio) &&
    !isInterlaced(picture) &&
    picture.side_data_list.every(({ rotation }) => rotation === 0) &&
    (await longestKeyframeGap(input, picture, signal)) <= FIT_KEYFRAME_GAP_SECONDS
  );
}

function isFitSound(sound: Stream | undefined): boolean {
  return sound?.codec_name === "aac" && sound.profile === "LC" && sound.channels <= 2;
}

/** The least work first. The last encodes everything, with only the filters that every ffmpeg has. */
async function attemptsFor(
  input: string,
  { container, picture, sound }: Contents & { picture: Stream },
  { cut, quality, playable, signal }: CopyRequest,
): Promise<Attempt[]> {
  const mayCopy = !cut && !quality && TIMED_CONTAINERS.has(container);
  if (mayCopy && playable) {
    const format = playable.contentType === "video/webm" ? "webm" : undefined;
    return [{ copiesPicture: true, copiesSound: true, format }, {}];
  }
  const copiesPicture = mayCopy && (await isFitPicture(input, picture, signal));
  const copiesSound = mayCopy && isFitSound(sound);
  const mapsTones = !copiesPicture && isHighDynamicRange(picture);
  return copiesPicture || copiesSound || mapsTones ? [{ copiesPicture, copiesSound, mapsTones }, {}] : [{}];
}

async function write(
  files: { input: string; output: string },
  { container, duration, picture, sound }: Contents & { picture: Stream },
  { cut, quality = FULL, signal }: CopyRequest,
  { copiesPicture, copiesSound, mapsTones = false, format }: Attempt,
): Promise<PlayableVideo> {
  const start = cut?.start ?? 0;
  // A bare stream cannot be sought in at all.
  const wantedLead = duration ? LEAD_SECONDS[INDEXED_CONTAINERS.has(container) ? "indexed" : "other"] : start;
  const encoding = { quality, mapsTones, lead: Math.min(start, wantedLead) };
  const length = (cut?.end ?? duration ?? start + UNKNOWN_LENGTH_SECONDS) - start;

  const before = start > encoding.lead ? ["-noaccurate_seek", "-ss", (start - encoding.lead).toFixed(6)] : [];
  const after = [
    ...[
      "-map",
      `0:${picture.index}`,
      ...(copiesPicture ? ["-c:v", "copy"] : encodedPicture(picture, encoding)),
    ],
    ...(sound
      ? ["-map", `0:${sound.index}`, ...(copiesSound ? ["-c:a", "copy"] : encodedSound(encoding))]
      : []),
    ...(cut?.end === undefined ? [] : ["-t", length.toFixed(6)]),
    ...[
      "-map_metadata",
      "-1",
      "-map_chapters",
      "-1",
      "-fflags",
      "+bitexact",
      "-max_muxing_queue_size",
      "4096",
    ],
    ...(format ? ["-f", format] : ["-movflags", "+faststart", "-f", "mp4"]),
    `file:${files.output}`,
  ];
  await rm(files.output, { force: true });
  await runFfmpeg({ input: files.input, before, after, timeLimitSeconds: 600 + length * 20, signal });
  const video = await probeVideo(files.output).catch(() => undefined);
  if (!video) throw new ExpectedError("invalid", "ffmpeg found no picture that it could read in this video.");
  // ffmpeg ends well at a part that it cannot read.
  const expected = Math.min(length, (duration ?? 0) - start);
  if (video.duration < expected - SHORTFALL_SECONDS && (await endsInZeros(files.input))) {
    throw new ExpectedError("invalid", CUT_SHORT);
  }
  return video;
}

/** Why no clip can be cut here from a video of this length. */
export function cutFault({ start, end }: Cut, duration: number | undefined): string | undefined {
  if (!Number.isFinite(start) || start < 0) return `A clip cannot start at ${start} s.`;
  if (end !== undefined && !(Number.isFinite(end) && end > start)) {
    return `The clip's end (${end} s) is not after its start (${start} s).`;
  }
  if (duration === undefined || start < duration) return undefined;
  return `The clip starts at ${start} s, but the video ends at ${duration.toFixed(1)} s.`;
}

/** Writes an upright copy that browsers play, with its index first. A stream that is fit is not encoded again. */
export async function transcode(
  input: string,
  output: string,
  request: CopyRequest = {},
): Promise<PlayableVideo> {
  const { picture, ...rest } = await readContents(input, request.signal);
  if (!picture) throw new ExpectedError("invalid", "This file has no picture.");
  const contents = { ...rest, picture };
  const fault = request.cut && cutFault(request.cut, contents.duration);
  if (fault) throw new ExpectedError("invalid", fault);

  let failure: unknown;
  for (const attempt of await attemptsFor(input, contents, request)) {
    try {
      return await write({ input, output }, contents, request, attempt);
    } catch (error) {
      if (!isExpectedError(error) || error.code !== "invalid") throw error;
      log.debug({ err: error, attempt }, "One way to convert a video failed");
      failure = error;
    }
  }
  throw failure;
}

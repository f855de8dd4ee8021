import { readFile } from "node:fs/promises";
import { ExpectedError } from "../errors";
import { runFfmpeg } from "./ffmpeg";
import { madeOnce } from "./made-once";
import { withTemporaryFile } from "./scratch";
import { intactVideo, withVideoFile } from "./stored-video";

export interface StoredClip {
  hash: string;
  contentType: string;
  duration: number;
}

export interface SmallVideo {
  video: Uint8Array;
  mediaType: string;
  /** Whether it is a smaller copy, and not the clip's own file. */
  isCopy: boolean;
}

const SOUND_BITS_A_SECOND = 32_000;
/** Below this, faces are lost. */
const LEAST_PICTURE_BITS_A_SECOND = 48_000;
const MOST_PICTURE_BITS_A_SECOND = 1_000_000;
/** The container and the encoder's overshoot take the rest. */
const SHARE_FOR_STREAMS = 0.85;

/** Of which a model looks at one, unless it is told otherwise. */
const USUAL_FPS = 2;

interface Copy {
  duration: number;
  bitRate: number;
  fps: number;
}

/** Bit-exact, since replies are found by their request. */
function shrink(input: string, { duration, bitRate, fps }: Copy, signal?: AbortSignal): Promise<Buffer> {
  return withTemporaryFile(async (file) => {
    const scale =
      "scale=w='min(iw,854)':h='min(ih,854)':force_original_aspect_ratio=decrease:force_divisible_by=2";
    const after = [
      ...["-map", "0:V:0", "-map", "0:a:0?", "-vf", `fps=${fps},${scale}`],
      ...["-map_metadata", "-1", "-map_chapters", "-1", "-a53cc", "0"],
      ...["-c:v", "libx264", "-preset", "veryfast", "-pix_fmt", "yuv420p", "-threads", "1", "-crf", "26"],
      ...["-maxrate", String(bitRate), "-bufsize", String(bitRate)],
      ...["-c:a", "aac", "-ac", "1", "-b:a", String(SOUND_BITS_A_SECOND)],
      ...["-fflags", "+bitexact", "-flags", "+bitexact", "-f", "mp4", file],
    ];
    await runFfmpeg({ input, after, timeLimitSeconds: 120 + duration * 5, signal });
    return readFile(file);
  });
}

/**
 * A stored video with its sound, in at most `maxBytes`: as it is where that fits, and otherwise a smaller copy.
 * With `fps` it is always a copy, of picture and sound alone: titles, comments and chapters can tell where it is from.
 */
export async function videoWithin(
  { hash, contentType, duration }: StoredClip,
  maxBytes: number,
  signal?: AbortSignal,
  fps?: number,
): Promise<SmallVideo> {
  const { bytes } = await intactVideo(hash);
  if (fps === undefined && contentType.startsWith("video/") && bytes <= maxBytes) {
    return {
      video: await withVideoFile(hash, (file) => readFile(file)),
      mediaType: contentType,
      isCopy: false,
    };
  }
  const room = Math.floor((maxBytes * 8 * SHARE_FOR_STREAMS) / duration) - SOUND_BITS_A_SECOND;
  if (room >= LEAST_PICTURE_BITS_A_SECOND) {
    const bitRate = Math.min(room, MOST_PICTURE_BITS_A_SECOND);
    const copy = { duration, bitRate, fps: fps ?? USUAL_FPS };
    const video = await madeOnce(hash, `small-${bitRate}-${copy.fps}.mp4`, () =>
      withVideoFile(hash, (file) => shrink(file, copy, signal)),
    );
    if (video.length <= maxBytes) return { video, mediaType: "video/mp4", isCopy: true };
  }
  throw new ExpectedError(
    "too_large",
    `This clip's ${Math.round(duration)} s of video do not fit in one request, even as a small copy. Send frames instead.`,
  );
}

import { db } from "@/lib/platform/database/client";
import type { Media, Model } from "@/lib/platform/database/generated/client";
import { ExpectedError } from "@/lib/platform/errors";
import { measureSilence } from "@/lib/platform/media/silence";
import { withVideoFile } from "@/lib/platform/media/stored-video";
import type { Part } from "@/lib/platform/models/request";
import { frameOf } from "@/lib/platform/models/tokens";
import { takesVideo, videoPartFor } from "../models/video-part";
import type { PlannedCall } from "../runs/estimate";
import { decoding, framesFor, picturesFor, type TracedClip } from "../tracer/pictures";

const FRAMES_ALONE = "The video is given as the frames above, without its sound.";
const HEARD_NOTHING = "This model takes no video, so it saw frames and heard no sound.";

type Video = Media & { duration: number };

async function videoOf(itemId: string): Promise<Video> {
  const video = await db().media.findFirst({ where: { playedFor: { some: { id: itemId } } } });
  if (!video?.duration) throw new ExpectedError("invalid", "It has no video that plays.");
  return { ...video, duration: video.duration };
}

function clipAt(duration: number, fps: number): TracedClip {
  return { duration, cues: [], frameCount: Math.ceil(duration * fps) };
}

/** Neither way is the stored file sent, so nothing reaches the model but the picture and the sound. */
export async function footageOf(
  model: Model,
  itemId: string,
  fps: number,
  signal: AbortSignal,
): Promise<{ parts: Part[]; warning?: string }> {
  const video = await videoOf(itemId);
  if (takesVideo(model)) {
    const { part } = await decoding(() => videoPartFor(model, video, signal, fps));
    return { parts: [part] };
  }
  const clip = { ...clipAt(video.duration, fps), file: { hash: video.hash } };
  const { parts, warning = HEARD_NOTHING } = await picturesFor(model, clip, "watch", signal);
  return { parts: [...parts, { text: FRAMES_ALONE }], warning };
}

/** What `footageOf` would send. A video's shape is taken as 16:9. */
export function plannedFootage(
  model: Model,
  seconds: number,
  fps: number,
): Pick<PlannedCall, "frames" | "video"> {
  if (takesVideo(model)) return { video: { seconds, fps } };
  const { count, size } = framesFor(model, clipAt(seconds, fps), "watch");
  return { frames: { ...frameOf({ width: null, height: null }, size), count } };
}

/** Null where there is no sound track. */
export async function silenceOf(itemId: string, signal: AbortSignal): Promise<number | null> {
  const { hash, duration, hasAudio } = await videoOf(itemId);
  if (!hasAudio) return null;
  return withVideoFile(hash, (file) => decoding(() => measureSilence(file, duration, signal)));
}

import pLimit from "p-limit";
import type { Cue } from "@/lib/formats/cue";
import type { Model } from "@/lib/platform/database/generated/client";
import { fromJson } from "@/lib/platform/database/json";
import { extractFrames, type Frame, type VideoFile } from "@/lib/platform/media/frames";
import type { StoredClip } from "@/lib/platform/media/small-video";
import { type Limits, limitsOf, type ModelOptions } from "@/lib/platform/models/limits";
import type { Part } from "@/lib/platform/models/request";
import type { Footage } from "@/lib/protocols/tracing";
import { takesVideo, videoPartFor } from "../models/video-part";

/** A clip with the evidence that may be used. Whatever is withheld is left out. */
export interface TracedClip {
  duration: number;
  cues: readonly Cue[];
  /** The video to take frames from. */
  file?: VideoFile;
  /** Sent with its sound in place of frames, to a model that takes video. */
  video?: StoredClip;
  /** In place of Observe's one frame a second. */
  frameCount?: number;
}

/** `glance` is the model's own number of frames, and `watch` one a second. */
export type Look = "glance" | "watch";

const MOST_FRAMES = 256;
/** Base64 takes four bytes for three, and a tenth of the request is left for the words. */
const FRAME_BYTES_A_MEGABYTE = 1_000_000 * 0.9 * 0.75;

/** A model may take 64 calls at once; the machine does not take 64 ffmpegs. */
export const decoding = pLimit(2);

function limitsFor({ provider, options }: Model, images: number): Limits {
  return limitsOf(provider, fromJson<ModelOptions>(options), images);
}

export function footageFor(model: Model, { duration, cues, file, video }: TracedClip): Footage {
  if (video && takesVideo(model)) return { duration, cues, picture: "video" };
  return { duration, cues, picture: file === undefined ? "none" : "frames" };
}

export function framesFor(model: Model, clip: TracedClip, look: Look): { count: number; size: number } {
  const watched = clip.frameCount ?? Math.min(MOST_FRAMES, Math.ceil(clip.duration));
  const wanted = look === "watch" ? watched : Math.min(model.frameCount, watched);
  const count = Math.max(1, Math.min(wanted, limitsFor(model, wanted).maxImages));
  return { count, size: Math.min(model.frameSize, limitsFor(model, count).maxImageSize) };
}

/** As many as fit, evenly spread. */
export function framesWithin(frames: readonly Frame[], maxBytes: number): Frame[] {
  for (let count = frames.length; count > 1; count--) {
    const step = frames.length / count;
    const kept = Array.from({ length: count }).flatMap((_, n) => frames[Math.floor((n + 0.5) * step)] ?? []);
    if (kept.reduce((sum, { jpeg }) => sum + jpeg.length, 0) <= maxBytes) return kept;
  }
  return frames.slice(0, 1);
}

/** Each frame after its time. */
export function frameParts(frames: readonly Frame[], size: number): Part[] {
  return frames.flatMap(({ time, jpeg }) => [{ text: `Frame at ${time.toFixed(1)} s:` }, { jpeg, size }]);
}

export async function picturesFor(
  model: Model,
  clip: TracedClip,
  look: Look,
  signal: AbortSignal,
): Promise<{ parts: Part[]; warning?: string }> {
  const { duration, file, video } = clip;
  if (video && takesVideo(model)) {
    const { part, note } = await decoding(() => videoPartFor(model, video, signal));
    return { parts: [part], warning: note };
  }
  if (file === undefined) return { parts: [] };

  const { count, size } = framesFor(model, clip, look);
  const { maxRequestMegabytes } = limitsFor(model, count);
  const all = await decoding(() => extractFrames(file, { duration, count, size, signal }));
  const frames = framesWithin(all, maxRequestMegabytes * FRAME_BYTES_A_MEGABYTE);
  const warning = `Only ${frames.length} of ${count} frames fit in a request of ${maxRequestMegabytes} MB. Smaller frames would let more in.`;
  return { parts: frameParts(frames, size), warning: frames.length < count ? warning : undefined };
}

import { mkdir, readFile, rename, writeFile } from "node:fs/promises";
import path from "node:path";
import pLimit from "p-limit";
import { z } from "zod";
import type { EncodedPeaks } from "@/lib/formats/peaks";
import { config } from "@/lib/platform/config";
import { db } from "@/lib/platform/database/client";
import { isExpectedError } from "@/lib/platform/errors";
import { log } from "@/lib/platform/log";
import { readFrameRate } from "@/lib/platform/media/frame-rate";
import { withTemporaryFile } from "@/lib/platform/media/storage";
import { measurePeaks } from "@/lib/platform/media/waveform";
import type { Actor } from "@/lib/team/access";
import { playableVideo, type StoredVideo } from "./intake/playback";

/** What a timeline needs to know of a video. */
export interface Outline {
  frameRate: number | null;
  /** Null for a clip with no sound, and after a failure. */
  peaks: EncodedPeaks | null;
  /** Why a clip that has sound has no peaks. */
  failure: string | null;
  /** The video's size, by which a browser judges whether to decode the sound itself. */
  bytes: number;
}

const keptSchema = z.object({
  frameRate: z.number().nullable(),
  peaks: z.object({ perSecond: z.number(), levels: z.string() }).nullable(),
  failure: z.null(),
  bytes: z.number(),
});

const fewAtOnce = pLimit(2);
const underWay = new Map<string, Promise<Outline>>();

/** One that is missing or damaged is made again. */
async function readKept(file: string): Promise<Outline | undefined> {
  try {
    return keptSchema.parse(JSON.parse(await readFile(file, "utf8")));
  } catch {
    return undefined;
  }
}

async function keep(file: string, outline: Outline): Promise<void> {
  await mkdir(path.dirname(file), { recursive: true });
  await withTemporaryFile(async (temporary) => {
    await writeFile(temporary, JSON.stringify(outline));
    await rename(temporary, file);
  });
}

async function measure(video: StoredVideo): Promise<Outline> {
  const { duration, hasAudio, bytes } = await db().media.findUniqueOrThrow({ where: { hash: video.hash } });
  const plain = {
    frameRate: await readFrameRate(video.path),
    peaks: null,
    failure: null,
    bytes: Number(bytes),
  };
  if (!hasAudio || !duration) return plain;
  try {
    const { perSecond, levels } = await fewAtOnce(() => measurePeaks(video.path, duration));
    return { ...plain, peaks: { perSecond, levels: Buffer.from(levels).toString("base64") } };
  } catch (error) {
    if (!isExpectedError(error)) throw error;
    return { ...plain, failure: error.message };
  }
}

/** A failure is not kept, so that installing ffmpeg is enough. */
async function keptOrMeasured(video: StoredVideo): Promise<Outline> {
  const file = path.join(config.mediaFolder, "outlines", `${video.hash}.json`);
  const kept = await readKept(file);
  if (kept) return kept;
  const outline = await measure(video);
  if (outline.failure === null) {
    await keep(file, outline).catch((error: unknown) =>
      log.warn({ err: error }, "An outline could not be kept"),
    );
  }
  return outline;
}

/** Made once for each video, when it is first asked for. */
export async function outlineOf(actor: Actor, itemId: string): Promise<Outline> {
  const video = await playableVideo(actor, itemId);
  const outline =
    underWay.get(video.hash) ?? keptOrMeasured(video).finally(() => underWay.delete(video.hash));
  underWay.set(video.hash, outline);
  return outline;
}

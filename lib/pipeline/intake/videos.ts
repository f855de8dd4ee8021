import { rm } from "node:fs/promises";
import { isDeepStrictEqual } from "node:util";
import type { Problem } from "@/lib/formats/problem";
import { startRun } from "@/lib/pipeline/runs/runs";
import { db, transaction, type Transaction } from "@/lib/platform/database/client";
import type { Item, ItemState } from "@/lib/platform/database/generated/client";
import { fromJson, toJson } from "@/lib/platform/database/json";
import type { Cut } from "@/lib/platform/media/encoding";
import { ffmpegMissing, hasFfmpeg } from "@/lib/platform/media/ffmpeg";
import { readLayout } from "@/lib/platform/media/layout";
import type { PlayableVideo } from "@/lib/platform/media/probe";
import type { HashedFile } from "@/lib/platform/media/storage";
import { cutFault } from "@/lib/platform/media/transcode";
import type { JsonObject } from "@/lib/protocols/protocol";
import { type Actor, authorize } from "@/lib/team/access";
import { findItemByKey, keyOfVideo, lockIds, newItemId, storedName } from "./clip-ids";
import type { IncomingFile } from "./limits";
import { recordMedia } from "./media-record";
import { type ImportReport, refusal } from "./report";
import { examineVideo } from "./video-checks";
import { type KeptVideo, type VideoSource, withArrival } from "./video-source";

export type { KeptVideo, VideoSource };

export interface ClipOptions {
  /** The clip's id, where it is not the video's name. */
  key?: string;
  cut?: Cut;
  /** Laid over what the clip already has. */
  metadata?: JsonObject;
}

export interface VideoReport extends ImportReport {
  itemId: string;
  /** The clip's id, as the project spells it. */
  clip: string;
  state: ItemState;
  /** The clip's length in seconds, where it can be told before a conversion. */
  duration?: number;
  /** The run that converts it, where browsers do not play it as it is. */
  runId?: string;
}

type Standing = Pick<Item, "state" | "failure" | "playableHash">;
type Footage = Pick<Item, "originalHash" | "cutStart" | "cutEnd">;

/** A manifest's times are often rounded. */
const OVERRUN_SECONDS = 1;
const IMPORT_IS_OVER_MS = 60_000;

/** An id names an exported file, so it passes the checks of a video's name. */
function checkedKey(key: string, fileName: string): string {
  if (/[/\\]/.test(key)) throw refusal("invalid", fileName, `The clip id "${key}" has a slash in it.`);
  return keyOfVideo(`${key}.mp4`);
}

async function hasWorkForFfmpeg(projectId: string, file: HashedFile, video: PlayableVideo): Promise<boolean> {
  const { remux, mayHaveSubtitles } = await readLayout(file.path, video.contentType);
  if (remux !== "needless" || mayHaveSubtitles) return true;
  return (await db().project.findUniqueOrThrow({ where: { id: projectId } })).lightCopies;
}

/** `video` is set where the clip plays as it is, which is then enough on a machine without ffmpeg. */
async function firstStanding(projectId: string, file: HashedFile, video?: PlayableVideo): Promise<Standing> {
  if (hasFfmpeg() && (!video || (await hasWorkForFfmpeg(projectId, file, video)))) {
    return { state: "converting", failure: null, playableHash: null };
  }
  if (video) return { state: "ready", failure: null, playableHash: file.hash };
  const failure = `Browsers cannot play this clip until it is converted. ${ffmpegMissing().message}`;
  return { state: "failed", failure, playableHash: null };
}

/** Chains and subtitles are timed to a video, so one that works is never swapped under them. */
function refuseOtherFootage(held: Item | undefined, footage: Footage, fileName: string): void {
  if (!held || held.state === "failed") return;
  if (held.originalHash !== footage.originalHash) {
    const message = `The project already has a different video as the clip "${held.key}". Rename this file to import it as a new clip.`;
    throw refusal("conflict", fileName, message);
  }
  if (held.cutStart !== footage.cutStart || held.cutEnd !== footage.cutEnd) {
    const message = `The project already has another stretch of this video as the clip "${held.key}". Give this one an id of its own.`;
    throw refusal("conflict", fileName, message);
  }
}

async function withMetadata(tx: Transaction, item: Item, given: JsonObject = {}): Promise<Item> {
  const keys = Object.keys(given);
  // From now on these came with the clip, even where screening had guessed the same.
  if (keys.length > 0)
    await tx.$executeRaw`UPDATE "Screening" SET written = written - ${keys}::text[] WHERE "itemId" = ${item.id}`;
  const metadata = { ...fromJson<JsonObject>(item.metadata), ...given };
  if (isDeepStrictEqual(metadata, item.metadata)) return item;
  return tx.item.update({ where: { id: item.id }, data: { metadata: toJson(metadata) } });
}

function problemsOf(item: Item, fileName: string, videoDuration: number | undefined): Problem[] {
  if (item.failure) return [{ severity: "error", file: fileName, message: item.failure }];
  if (videoDuration === undefined || (item.cutEnd ?? 0) <= videoDuration + OVERRUN_SECONDS) return [];
  const message = `The clip "${item.key}" should end at ${item.cutEnd} s, but the video ends at ${videoDuration.toFixed(1)} s.`;
  return [{ severity: "warning", file: fileName, message }];
}

/** Stores a video once, as the source of several clips. An upload is left for the caller to remove after them. */
export function keepVideo(source: VideoSource): Promise<KeptVideo> {
  const { fileName } = source;
  return withArrival(source, async ({ file, keep }) => {
    const { video, duration } = await examineVideo(fileName, file.path);
    await keep();
    await recordMedia(db(), file, video ?? { duration });
    return { fileName, hash: file.hash };
  });
}

/** Makes an item of a video or a stretch of one, but starts no conversion. Safe to repeat. The caller authorizes. */
export async function storeVideo(
  projectId: string,
  source: VideoSource,
  options: ClipOptions = {},
): Promise<VideoReport> {
  const { fileName } = source;
  const key = options.key === undefined ? keyOfVideo(fileName) : checkedKey(options.key, fileName);
  const cut = options.cut?.start === 0 && options.cut.end === undefined ? undefined : options.cut;

  return withArrival(source, async ({ file, keep }) => {
    const { video, duration } = await examineVideo(fileName, file.path);
    const fault = cut && cutFault(cut, duration);
    if (fault) throw refusal("invalid", fileName, fault);
    const footage = { originalHash: file.hash, cutStart: cut?.start ?? null, cutEnd: cut?.end ?? null };
    const standing = await firstStanding(projectId, file, cut ? undefined : video);
    const data = { ...footage, ...standing, fileName: storedName(fileName) };
    // Asked here too, so that a refused video does not stay in the store.
    refuseOtherFootage(await findItemByKey(db(), projectId, key), footage, fileName);
    await keep();

    const { item, unchanged } = await transaction(async (tx) => {
      await lockIds(tx, projectId);
      const held = await findItemByKey(tx, projectId, key);
      refuseOtherFootage(held, footage, fileName);
      if (held && held.state !== "failed") {
        return { item: await withMetadata(tx, held, options.metadata), unchanged: true };
      }
      await recordMedia(tx, file, video ?? { duration });
      const stored = held
        ? await tx.item.update({ where: { id: held.id }, data })
        : await tx.item.create({ data: { id: await newItemId(tx, projectId), projectId, key, ...data } });
      return { item: await withMetadata(tx, stored, options.metadata), unchanged: false };
    });
    if ("movePath" in source) await rm(source.movePath, { force: true });
    return {
      added: Number(!unchanged && item.state !== "failed"),
      unchanged: Number(unchanged),
      problems: problemsOf(item, fileName, duration),
      itemId: item.id,
      clip: item.key,
      state: item.state,
      duration: duration && Math.min(cut?.end ?? duration, duration) - (cut?.start ?? 0),
    };
  });
}

/**
 * The runs that convert these items, or make the light copies that they lack. An item that an interrupted import
 * left without a run gets one now.
 */
export async function queueConversions(projectId: string, itemIds?: string[]): Promise<string[]> {
  const lacksLightCopy = { project: { lightCopies: true }, playable: { lightHash: null } };
  const items = await db().item.findMany({
    where: {
      projectId,
      id: itemIds && { in: itemIds },
      OR: [{ state: "converting" }, ...(hasFfmpeg() ? [lacksLightCopy] : [])],
    },
    select: { id: true, steps: { where: { state: "waiting", run: { kind: "convert", state: "active" } } } },
    orderBy: { id: "asc" },
  });
  const runIds = new Set(items.flatMap(({ steps }) => steps.map((step) => step.runId)));
  const unqueued = items.filter(({ steps }) => steps.length === 0).map(({ id }) => id);
  if (unqueued.length > 0) runIds.add(await startRun({ projectId, kind: "convert", itemIds: unqueued }));
  return [...runIds];
}

/** A process that dies between storing a clip and queueing it leaves the clip waiting for a run that never comes. */
export async function queueForgottenConversions(): Promise<void> {
  const forgotten = await db().item.findMany({
    where: {
      state: "converting",
      originalHash: { not: null },
      // An import that is under way queues its clips itself, at its end, and reports on them.
      project: { items: { none: { createdAt: { gt: new Date(Date.now() - IMPORT_IS_OVER_MS) } } } },
      steps: { none: { state: "waiting", run: { kind: "convert", state: "active" } } },
    },
    distinct: "projectId",
    select: { projectId: true },
  });
  for (const { projectId } of forgotten) await queueConversions(projectId);
}

/** Makes a clip of a video, named as its file is. The clip is not yet offered to annotators. */
export async function addVideo(actor: Actor, projectId: string, file: IncomingFile): Promise<VideoReport> {
  await authorize(actor, projectId, "import");
  const report = await storeVideo(projectId, file);
  const [runId] = await queueConversions(projectId, [report.itemId]);
  return { ...report, runId };
}

import { db, transaction } from "@/lib/platform/database/client";
import type { Item, Media } from "@/lib/platform/database/generated/client";
import { asExpectedError } from "@/lib/platform/faults";
import { isOutage } from "@/lib/platform/jobs/outage";
import { LIGHT } from "@/lib/platform/media/encoding";
import { ffmpegMissing, hasFfmpeg } from "@/lib/platform/media/ffmpeg";
import { readLayout } from "@/lib/platform/media/layout";
import { linkTargetOf } from "@/lib/platform/media/links";
import { probeVideo } from "@/lib/platform/media/probe";
import { hashFile, keepFile, withTemporaryFile } from "@/lib/platform/media/storage";
import { withVideoFile } from "@/lib/platform/media/stored-video";
import { readContents } from "@/lib/platform/media/streams";
import { type CopyRequest, transcode } from "@/lib/platform/media/transcode";
import { type Actor, authorize } from "@/lib/team/access";
import { readEmbeddedTracks, storeEmbeddedTracks } from "./embedded-tracks";
import { cutOf, recordMedia } from "./media-record";
import { requireShortEnough } from "./video-checks";
import { queueConversions } from "./videos";

/** A video that needs no more than this is its own light copy. */
const LIGHT_BITS_PER_SECOND = 500_000;

/** Returns the hash of the stored copy. */
function makeCopy(input: string, request: CopyRequest): Promise<string> {
  return withTemporaryFile(async (output) => {
    const video = await transcode(input, output, request);
    // Some files state no length, so that it shows only now.
    requireShortEnough(video.duration);
    const file = await hashFile(output);
    await keepFile(file);
    await recordMedia(db(), file, video);
    return file.hash;
  });
}

async function playableHashOf(
  item: Item,
  originalHash: string,
  input: string,
  signal: AbortSignal,
): Promise<string> {
  const cut = cutOf(item);
  const playable = cut ? undefined : await probeVideo(input);
  if (playable) {
    const { remux } = await readLayout(input, playable.contentType);
    // A file is linked to save the room, which a quicker start is not worth.
    const isLinked = (await linkTargetOf(originalHash)) !== undefined;
    if (remux === "needless" || (remux === "helpful" && isLinked)) return originalHash;
  }
  const { cutStart, cutEnd } = item;
  const twin = await db().item.findFirst({
    where: { originalHash, cutStart, cutEnd, playableHash: { not: originalHash } },
  });
  return twin?.playableHash ?? makeCopy(input, { cut, playable, signal });
}

async function makeReady(item: Item, originalHash: string, signal: AbortSignal): Promise<void> {
  const { id, cutStart, cutEnd } = item;
  // Meanwhile another worker may finish the item, or another video may replace a failed one.
  const stillDue = { id, originalHash, cutStart, cutEnd, state: { not: "ready" } } as const;
  try {
    const { playableHash, subtitles } = await withVideoFile(originalHash, async (input) => ({
      playableHash: await playableHashOf(item, originalHash, input, signal),
      subtitles: (await readContents(input, signal)).subtitles,
    }));
    const tracks = await readEmbeddedTracks(originalHash, subtitles, cutOf(item), signal);
    await transaction(async (tx) => {
      const data = { state: "ready", failure: null, playableHash } as const;
      const { count } = await tx.item.updateMany({ where: stillDue, data });
      if (count > 0) await storeEmbeddedTracks(tx, id, tracks);
    });
  } catch (error) {
    if (signal.aborted || isOutage(error)) throw error;
    const expected = asExpectedError(error);
    const failure = expected?.message ?? "The conversion failed unexpectedly; the log has the cause.";
    await db().item.updateMany({ where: stillDue, data: { state: "failed", failure } });
    throw expected ?? error;
  }
}

async function makeLightCopy({ hash, bytes, duration }: Media, signal: AbortSignal): Promise<void> {
  const isLight = Number(bytes) * 8 <= (duration ?? 0) * LIGHT_BITS_PER_SECOND;
  const lightHash = isLight
    ? hash
    : await withVideoFile(hash, (input) => makeCopy(input, { quality: LIGHT, signal }));
  await db().media.updateMany({ where: { hash, lightHash: null }, data: { lightHash } });
}

/**
 * The step of a `convert` run. Safe to repeat; an interrupted one leaves the item as it was. Where only the light
 * copy fails, the clip plays from the full one.
 */
export async function convertItem(itemId: string, signal: AbortSignal): Promise<void> {
  const where = { id: itemId };
  const item = await db().item.findUniqueOrThrow({ where });
  if (item.state !== "ready" && item.originalHash !== null) await makeReady(item, item.originalHash, signal);

  const { project, playable } = await db().item.findUniqueOrThrow({
    where,
    select: { project: { select: { lightCopies: true } }, playable: true },
  });
  if (project.lightCopies && playable?.lightHash === null) await makeLightCopy(playable, signal);
}

/** Converts again those of these clips that failed. */
export async function retryClips(
  actor: Actor,
  projectId: string,
  itemIds: string[],
): Promise<{ retried: number; runIds: string[] }> {
  await authorize(actor, projectId, "import");
  if (!hasFfmpeg()) throw ffmpegMissing();
  const { count } = await db().item.updateMany({
    where: { projectId, id: { in: itemIds }, state: "failed", originalHash: { not: null } },
    data: { state: "converting", failure: null },
  });
  return { retried: count, runIds: await queueConversions(projectId, itemIds) };
}

import { startRun } from "@/lib/pipeline/runs/runs";
import { db, transaction } from "@/lib/platform/database/client";
import type { Item, ItemState } from "@/lib/platform/database/generated/client";
import { isExpectedError } from "@/lib/platform/errors";
import { ffmpegMissing, hasFfmpeg } from "@/lib/platform/media/ffmpeg";
import { type PlayableVideo, probeVideo } from "@/lib/platform/media/probe";
import { type HashedFile, keepFile, withTemporaryFile, writeHashed } from "@/lib/platform/media/storage";
import { type Actor, authorize } from "@/lib/team/access";
import { findItemByKey, keyOfVideo, lockIds, storedName } from "./clip-ids";
import { chunksWithinLimit, type IncomingFile } from "./limits";
import { recordMedia } from "./media-record";
import { type ImportReport, refusal } from "./report";

export interface VideoReport extends ImportReport {
  itemId: string;
  /** The clip's id, as the project spells it. */
  clip: string;
  state: ItemState;
  /** The run that converts it, where browsers do not play it as it is. */
  runId?: string;
}

type Standing = Pick<Item, "state" | "failure" | "playableHash">;

async function probeNamed(fileName: string, file: HashedFile): Promise<PlayableVideo | undefined> {
  try {
    return await probeVideo(file.path);
  } catch (error) {
    throw isExpectedError(error) ? refusal(error.code, fileName, error.message) : error;
  }
}

function firstStanding(file: HashedFile, video: PlayableVideo | undefined): Standing {
  if (video) return { state: "ready", failure: null, playableHash: file.hash };
  if (hasFfmpeg()) return { state: "converting", failure: null, playableHash: null };
  const failure = `Browsers cannot play this video until it is converted and imported again. ${ffmpegMissing().message}`;
  return { state: "failed", failure, playableHash: null };
}

/** Chains and subtitles are timed to a video, so one that works is never swapped under them. */
function refuseOtherVideo(held: Item | undefined, file: HashedFile, fileName: string): void {
  if (!held || held.state === "failed" || held.originalHash === file.hash) return;
  const message = `The project already has a different video as the clip "${held.key}". Rename this file to import it as a new clip.`;
  throw refusal("conflict", fileName, message);
}

/** Stores a video as an item, but starts no conversion. The caller has authorized the actor. */
export async function storeVideo(projectId: string, incoming: IncomingFile): Promise<VideoReport> {
  const { fileName } = incoming;
  const key = keyOfVideo(fileName);
  return withTemporaryFile(async (temporary) => {
    const file = await writeHashed(temporary, chunksWithinLimit("video", incoming));
    const video = await probeNamed(fileName, file);
    const data = {
      ...firstStanding(file, video),
      fileName: storedName(fileName),
      originalHash: file.hash,
    };
    // Asked here too, so that a refused video does not stay in the store.
    refuseOtherVideo(await findItemByKey(db(), projectId, key), file, fileName);
    await keepFile(file);

    const { item, unchanged } = await transaction(async (tx) => {
      await lockIds(tx, projectId);
      const held = await findItemByKey(tx, projectId, key);
      refuseOtherVideo(held, file, fileName);
      if (held && held.state !== "failed") return { item: held, unchanged: true };
      await recordMedia(tx, file, video);
      const stored = held
        ? await tx.item.update({ where: { id: held.id }, data })
        : await tx.item.create({ data: { projectId, key, ...data } });
      return { item: stored, unchanged: false };
    });
    return {
      added: Number(!unchanged && item.state !== "failed"),
      unchanged: Number(unchanged),
      problems: item.failure ? [{ severity: "error", file: fileName, message: item.failure }] : [],
      itemId: item.id,
      clip: item.key,
      state: item.state,
    };
  });
}

/** The runs that convert these items. An item that an interrupted import left without one gets one now. */
export async function queueConversions(projectId: string, itemIds: string[]): Promise<string[]> {
  const items = await db().item.findMany({
    where: { id: { in: itemIds }, state: "converting" },
    select: { id: true, steps: { where: { state: "waiting", run: { kind: "convert", state: "active" } } } },
    orderBy: { id: "asc" },
  });
  const runIds = new Set(items.flatMap(({ steps }) => steps.map((step) => step.runId)));
  const unqueued = items.filter(({ steps }) => steps.length === 0).map(({ id }) => id);
  if (unqueued.length > 0) runIds.add(await startRun({ projectId, kind: "convert", itemIds: unqueued }));
  return [...runIds];
}

/** Makes a clip of a video, named as its file is. The clip is not yet offered to annotators. */
export async function addVideo(actor: Actor, projectId: string, file: IncomingFile): Promise<VideoReport> {
  await authorize(actor, projectId, "import");
  const report = await storeVideo(projectId, file);
  const [runId] = await queueConversions(projectId, [report.itemId]);
  return { ...report, runId };
}

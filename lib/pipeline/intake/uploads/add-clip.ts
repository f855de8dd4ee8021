import { buffer } from "node:stream/consumers";
import { specimenRange } from "@/lib/formats/collection/specimen";
import { db } from "@/lib/platform/database/client";
import { ExpectedError } from "@/lib/platform/errors";
import { mediaStore } from "@/lib/platform/media/store/current";
import { intactVideo } from "@/lib/platform/media/stored-video";
import { type Actor, authorize } from "@/lib/team/access";
import { findItemByKey } from "../clip-ids";
import { type ClipReport, type ClipRequest, storeClip } from "../clips";
import { refusal } from "../report";
import { queueConversions, type VideoSource } from "../videos";
import { removeUpload, requireUpload, shelf, viewOf } from "./records";

/** A request can name only what this project has been sent, and never a path or a hash. */
export type VideoName = { upload: string } | { clip: string; specimen?: string };

async function finishedUpload(projectId: string, id: string): Promise<VideoSource> {
  const upload = await requireUpload(projectId, id);
  const { fileName, offset, bytes } = await viewOf(upload);
  if (offset < bytes)
    throw refusal("unfinished", fileName, `Only ${offset} of its ${bytes} bytes have arrived.`);
  return shelf().sourceOf({ id, fileName, bytes });
}

async function specimenOf(hash: string): Promise<string> {
  const { key, bytes } = await intactVideo(hash);
  return (await buffer(mediaStore().read(key, specimenRange(bytes)))).toString("base64");
}

async function videoOfClip(projectId: string, key: string, specimen?: string): Promise<VideoSource> {
  const item = await findItemByKey(db(), projectId, key);
  if (!item?.originalHash) throw new ExpectedError("not_found", `The project has no clip "${key}".`);
  if (specimen !== undefined && specimen !== (await specimenOf(item.originalHash))) {
    const message = `The project already has a different video as the clip "${item.key}". Give this one another id.`;
    throw new ExpectedError("conflict", message);
  }
  return { fileName: item.fileName ?? item.key, hash: item.originalHash };
}

/** Makes a clip of a finished upload, which that uses up, or of the video that another clip came from. */
export async function addClip(
  actor: Actor,
  projectId: string,
  video: VideoName,
  clip: ClipRequest,
): Promise<ClipReport> {
  await authorize(actor, projectId, "import");
  const source = await ("upload" in video
    ? finishedUpload(projectId, video.upload)
    : videoOfClip(projectId, video.clip, video.specimen));
  const report = await storeClip(projectId, source, clip);
  if ("upload" in video) await removeUpload({ id: video.upload });
  const [runId] = await queueConversions(projectId, [report.itemId]);
  return { ...report, runId };
}

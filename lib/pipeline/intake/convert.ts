import { db, transaction } from "@/lib/platform/database/client";
import { ExpectedError } from "@/lib/platform/errors";
import { asExpectedError } from "@/lib/platform/faults";
import { isOutage } from "@/lib/platform/jobs/outage";
import { probeVideo } from "@/lib/platform/media/probe";
import { hashFile, keepFile, mediaPath, withTemporaryFile } from "@/lib/platform/media/storage";
import { transcode } from "@/lib/platform/media/transcode";
import { recordMedia } from "./media-record";

/** The hash of a stored copy that browsers play. */
function makePlayableCopy(originalHash: string, signal: AbortSignal): Promise<string> {
  return withTemporaryFile(async (output) => {
    await transcode(mediaPath(originalHash), output, signal);
    const video = await probeVideo(output).catch(() => undefined);
    if (!video)
      throw new ExpectedError("invalid", "ffmpeg found no picture that it could read in this video.");
    const file = await hashFile(output);
    await keepFile(file);
    await transaction((tx) => recordMedia(tx, file, video));
    return file.hash;
  });
}

/** The step of a `convert` run. Safe to repeat; an interrupted one leaves the item as it was. */
export async function convertItem(itemId: string, signal: AbortSignal): Promise<void> {
  const { state, originalHash } = await db().item.findUniqueOrThrow({ where: { id: itemId } });
  if (state === "ready" || originalHash === null) return;
  // Meanwhile another worker may finish the item, or another video may replace a failed one.
  const stillDue = { id: itemId, originalHash, state: { not: "ready" } } as const;

  try {
    const twin = await db().item.findFirst({ where: { originalHash, state: "ready" } });
    const playableHash = twin?.playableHash ?? (await makePlayableCopy(originalHash, signal));
    await db().item.updateMany({ where: stillDue, data: { state: "ready", failure: null, playableHash } });
  } catch (error) {
    if (signal.aborted || isOutage(error)) throw error;
    const expected = asExpectedError(error);
    const failure = expected?.message ?? "The conversion failed unexpectedly; the log has the cause.";
    await db().item.updateMany({ where: stillDue, data: { state: "failed", failure } });
    throw expected ?? error;
  }
}

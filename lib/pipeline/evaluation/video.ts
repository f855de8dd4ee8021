import { db } from "@/lib/platform/database/client";
import { ExpectedError } from "@/lib/platform/errors";
import { type Actor, authorize } from "@/lib/team/access";
import { type StoredVideo, storedVideo } from "../intake/playback";

/** The video that a benchmark's questions on one clip are about. */
export async function benchmarkVideo(actor: Actor, benchmarkId: string, key: string): Promise<StoredVideo> {
  const benchmark = await db().benchmark.findUnique({ where: { id: benchmarkId } });
  await authorize(actor, benchmark?.projectId ?? "", "seeReports");
  const clip = await db().benchmarkClip.findUnique({ where: { benchmarkId_key: { benchmarkId, key } } });
  const media = await db().media.findUnique({ where: { hash: clip?.videoHash ?? "" } });
  if (!media) throw new ExpectedError("not_found", "The benchmark has no video for this clip.");
  return storedVideo(media);
}

import { isTrimmedAlready } from "@/lib/formats/collection/cut";
import type { PlannedClip } from "@/lib/formats/collection/listed-clips";
import { db } from "@/lib/platform/database/client";
import { storableMetadata } from "./metadata";
import { keepVideo, storeVideo, type VideoReport, type VideoSource } from "./videos";

export interface ClipReport extends VideoReport {
  /** The video was the stretch that was asked for, so nothing was cut. */
  isTrimmed: boolean;
}

export type ClipRequest = Pick<PlannedClip, "key" | "cut" | "metadata">;

/** A clip as a plan describes it. The caller has authorized the actor. */
export async function storeClip(
  projectId: string,
  source: VideoSource,
  clip: ClipRequest,
): Promise<ClipReport> {
  const { key, cut } = clip;
  const metadata = storableMetadata(clip.metadata ?? {}, key, source.fileName);
  if (!cut?.unlessTrimmed) {
    return { ...(await storeVideo(projectId, source, { key, cut, metadata })), isTrimmed: false };
  }
  const kept = await keepVideo(source);
  const { duration } = await db().media.findUniqueOrThrow({ where: { hash: kept.hash } });
  const isTrimmed = isTrimmedAlready(cut, duration ?? undefined);
  const report = await storeVideo(projectId, kept, { key, cut: isTrimmed ? undefined : cut, metadata });
  return { ...report, isTrimmed };
}

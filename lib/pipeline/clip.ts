import type { Cue } from "@/lib/formats/cue";
import type { Transaction } from "@/lib/platform/database/client";
import type { Item } from "@/lib/platform/database/generated/client";
import { fromJson } from "@/lib/platform/database/json";

export interface TrackView {
  id: string;
  language: string;
  cues: Cue[];
}

/** What a player needs. */
export interface ClipView {
  id: string;
  key: string;
  videoUrl: string;
  contentType: string;
  duration: number;
  /** The newest version of each language, the main track first. */
  tracks: TrackView[];
}

export async function loadClip(tx: Transaction, item: Item): Promise<ClipView> {
  const media = await tx.media.findUniqueOrThrow({ where: { hash: item.playableHash ?? "" } });
  const versions = await tx.track.findMany({
    where: { itemId: item.id },
    orderBy: [{ language: "asc" }, { version: "desc" }],
  });
  const ordered = [...versions.filter((track) => track.id === item.trackId), ...versions];
  const tracks = ordered
    .filter((track, index) => ordered.findIndex((other) => other.language === track.language) === index)
    .map(({ id, language, cues }) => ({ id, language, cues: fromJson<Cue[]>(cues) }));
  return {
    id: item.id,
    key: item.key,
    videoUrl: `/api/v1/items/${item.id}/video`,
    contentType: media.contentType,
    duration: media.duration ?? 0,
    tracks,
  };
}

/** Where an export says that a clip's files are. */
export function exportedPaths(
  clip: Pick<ClipView, "key" | "contentType">,
  hasSubtitles: boolean,
): { video: string; subtitles: string | null } {
  return {
    video: `videos/${clip.key}.${clip.contentType.includes("webm") ? "webm" : "mp4"}`,
    subtitles: hasSubtitles ? `subtitles/${clip.key}.vtt` : null,
  };
}

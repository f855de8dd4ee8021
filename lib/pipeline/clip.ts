import type { Cue } from "@/lib/formats/cue";
import type { Transaction } from "@/lib/platform/database/client";
import type { Item } from "@/lib/platform/database/generated/client";
import { fromJson } from "@/lib/platform/database/json";

export interface TrackView {
  id: string;
  language: string;
  cues: readonly Cue[];
}

/** What a player needs. */
export interface ClipView {
  id: string;
  key: string;
  /** Of the light copy, where the project asks for one and it has been made. */
  videoUrl: string;
  /** Of the full video, which is what an export holds. */
  contentType: string;
  duration: number;
  /** One for each language, the main track first. */
  tracks: TrackView[];
}

/** One version of each language, the main one first: among `pinned` where there is one, else the current one. */
export async function chooseTracks(
  tx: Transaction,
  item: Item,
  pinned: readonly string[] = [],
): Promise<string[]> {
  const versions = await tx.track.findMany({
    where: { itemId: item.id },
    orderBy: [{ language: "asc" }, { version: "desc" }],
    select: { id: true, language: true },
  });
  const preferred = [...pinned, item.trackId].flatMap((id) => versions.filter((track) => track.id === id));
  const ordered = [...preferred, ...versions];
  return ordered
    .filter((track, index) => ordered.findIndex((other) => other.language === track.language) === index)
    .map(({ id }) => id);
}

async function asksForLightCopies(tx: Transaction, { projectId }: Item): Promise<boolean> {
  return (await tx.project.count({ where: { id: projectId, lightCopies: true } })) > 0;
}

export async function loadClip(
  tx: Transaction,
  item: Item,
  pinnedTracks?: readonly string[],
): Promise<ClipView> {
  const media = await tx.media.findUniqueOrThrow({ where: { hash: item.playableHash ?? "" } });
  const isLight = media.lightHash !== null && (await asksForLightCopies(tx, item));
  const ids = await chooseTracks(tx, item, pinnedTracks);
  const rows = await tx.track.findMany({ where: { id: { in: ids } } });
  const tracks = rows
    .sort((a, b) => ids.indexOf(a.id) - ids.indexOf(b.id))
    .map(({ id, language, cues }) => ({ id, language, cues: fromJson<Cue[]>(cues) }));
  return {
    id: item.id,
    key: item.key,
    videoUrl: `/api/v1/items/${item.id}/video${isLight ? "?copy=light" : ""}`,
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

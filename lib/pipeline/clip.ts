import type { Cue } from "@/lib/formats/cue";
import { Prisma, type Transaction } from "@/lib/platform/database/client";
import type { Item } from "@/lib/platform/database/generated/client";
import { preparedRow } from "@/lib/platform/database/prepared";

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

/** Rows of one version of each language, the main one first: among `pinned` where there is one, else the current one. */
export function chosenTracks({ id, trackId }: Item, pinned: readonly string[] = []): Prisma.Sql {
  const preferred = trackId === null ? pinned : [...pinned, trackId];
  return Prisma.sql`
    SELECT id, language, cues FROM (
      SELECT DISTINCT ON (language) id, language, cues, array_position(${preferred}::text[], id) AS preference
      FROM "Track" WHERE "itemId" = ${id} ORDER BY language, preference, version DESC) chosen
    ORDER BY preference, language`;
}

export async function loadClip(
  tx: Transaction,
  item: Item,
  pinnedTracks?: readonly string[],
): Promise<ClipView> {
  type Found = Pick<ClipView, "contentType" | "duration" | "tracks"> & { isLight: boolean };
  const { isLight, contentType, duration, tracks } = await preparedRow<Found>(
    tx,
    Prisma.sql`
      SELECT "contentType", COALESCE(duration, 0) AS duration,
        "lightHash" IS NOT NULL AND (SELECT "lightCopies" FROM "Project" WHERE id = ${item.projectId}) AS "isLight",
        to_json(ARRAY(SELECT to_json(track) FROM (${chosenTracks(item, pinnedTracks)}) track)) AS tracks
      FROM "Media" WHERE hash = ${item.playableHash}`,
  );
  const videoUrl = `/api/v1/items/${item.id}/video${isLight ? "?copy=light" : ""}`;
  return { id: item.id, key: item.key, videoUrl, contentType, duration, tracks };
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

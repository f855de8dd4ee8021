import type { Cue } from "@/lib/formats/cue";
import { db, Prisma } from "@/lib/platform/database/client";
import { type MatchingLine, matchingLine, searchable, searchableTrack } from "./search-text";

/** Short statements, so that annotators' saves get their turn on PGlite. */
const BATCH = 200;

/** The latest version of each language. */
async function tracksOf(itemIds: string[]): Promise<Map<string, Cue[][]>> {
  const tracks = await db().$queryRaw<{ itemId: string; cues: Cue[] }[]>`
    SELECT DISTINCT ON ("itemId", language) "itemId", cues FROM "Track" WHERE "itemId" = ANY(${itemIds})
    ORDER BY "itemId", language, version DESC`;
  const byItem = new Map<string, Cue[][]>(itemIds.map((id) => [id, []]));
  for (const { itemId, cues } of tracks) byItem.get(itemId)?.push(cues);
  return byItem;
}

async function refreshTexts(projectId: string): Promise<void> {
  const stale = await db().$queryRaw<{ id: string; key: string; tracks: number }[]>`
    SELECT item.id, item.key, count(track.id)::int AS tracks
    FROM "Item" item LEFT JOIN "Track" track ON track."itemId" = item.id
      LEFT JOIN "SearchText" known ON known."itemId" = item.id
    WHERE item."projectId" = ${projectId}
    GROUP BY item.id, known.tracks HAVING known.tracks IS DISTINCT FROM count(track.id)
    ORDER BY item.id`;
  for (let start = 0; start < stale.length; start += BATCH) {
    const items = stale.slice(start, start + BATCH);
    const cues = await tracksOf(items.map(({ id }) => id));
    const rows = items.map(({ id, key, tracks }) => {
      const lines = (cues.get(id) ?? []).map(searchableTrack).join("\n");
      return Prisma.sql`(${id}, ${tracks}::int, ${searchable(key)}, ${lines})`;
    });
    await db().$executeRaw`
      INSERT INTO "SearchText" ("itemId", tracks, key, lines) VALUES ${Prisma.join(rows)}
      ON CONFLICT ("itemId") DO UPDATE SET tracks = excluded.tracks, lines = excluded.lines`;
  }
}

/** A condition on the row named `item`: its id or its subtitles hold these words. No character is a wildcard. */
export async function holdsWords(projectId: string, words: string): Promise<Prisma.Sql> {
  await refreshTexts(projectId);
  const sought = searchable(words);
  return Prisma.sql`
    item.id IN (SELECT "itemId" FROM "SearchText" WHERE strpos(key, ${sought}) > 0 OR strpos(lines, ${sought}) > 0)`;
}

export async function matchingLines(
  itemIds: string[],
  words: string,
): Promise<Map<string, MatchingLine | undefined>> {
  const sought = searchable(words);
  const lines = [...(await tracksOf(itemIds))].map(([itemId, tracks]) => {
    const [line] = tracks.flatMap((cues) => matchingLine(cues, sought) ?? []);
    return [itemId, line] as const;
  });
  return new Map(lines);
}

import { counted } from "./count";

/** `3 clips added, 2 already there`. `more` gives further counts, by their words. */
export function describeAdded(
  counts: { added: number; unchanged: number },
  noun: string,
  more: Record<string, number> = {},
): string {
  const others = Object.entries({ "already there": counts.unchanged, ...more })
    .filter(([, count]) => count > 0)
    .map(([what, count]) => `${count} ${what}`);
  return [`${counted(counts.added, noun)} added`, ...others].join(", ");
}

/** What an import into a study would find: `8 narratives, 20 records, 1 file to keep`. Empty for nothing. */
export function describeFound(
  found: { texts: number; videos: readonly unknown[]; records: number; materials: readonly string[] },
  itemNoun: string,
): string {
  const items = found.texts + found.videos.length;
  const parts = [
    items > 0 && counted(items, itemNoun),
    found.records > 0 && counted(found.records, "record"),
    found.materials.length > 0 && `${counted(found.materials.length, "file")} to keep`,
  ];
  return parts.filter(Boolean).join(", ");
}

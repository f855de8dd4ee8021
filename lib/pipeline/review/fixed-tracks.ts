import { isDeepStrictEqual } from "node:util";
import type { Cue } from "@/lib/formats/cue";
import type { Transaction } from "@/lib/platform/database/client";
import type { Item } from "@/lib/platform/database/generated/client";
import { fromJson, toJson } from "@/lib/platform/database/json";
import { asTrack, fixedCues, type TrackFixes } from "@/lib/protocols/track-fixes";

/** Through JSON, as the stored value has been. */
export function isStored(stored: unknown, value: object): boolean {
  return isDeepStrictEqual(stored, JSON.parse(JSON.stringify(value)));
}

/** Stores each fixed track as its next version, beside the original. Returns the id of the item's main track. */
export async function storeFixedTracks(
  tx: Transaction,
  item: Item,
  trackFixes: readonly TrackFixes[],
): Promise<string | null> {
  let mainId = item.trackId;
  for (const fixes of trackFixes) {
    const { language, cues: original } = await tx.track.findUniqueOrThrow({ where: { id: fixes.trackId } });
    const fixed = fixedCues(fromJson<Cue[]>(original), fixes);
    if (isStored(original, fixed)) continue;
    const versions = await tx.track.findMany({
      where: { itemId: item.id, language },
      orderBy: { version: "desc" },
    });
    const [latest] = versions;
    const cues = asTrack(fixed);
    // An item's episodes may be verified one at a time, each time with the same fixes.
    if (!latest || isStored(latest.cues, cues)) continue;
    const stored = await tx.track.create({
      data: {
        itemId: item.id,
        language,
        version: latest.version + 1,
        fileName: latest.fileName,
        isFixed: true,
        cues: toJson(cues),
      },
    });
    if (versions.some((track) => track.id === item.trackId)) mainId = stored.id;
  }
  return mainId;
}

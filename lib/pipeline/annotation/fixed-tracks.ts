import { isDeepStrictEqual } from "node:util";
import type { Transaction } from "@/lib/platform/database/client";
import type { Item } from "@/lib/platform/database/generated/client";
import { toJson } from "@/lib/platform/database/json";
import { asTrack, fixedCues, fixesOf, type TrackFixes } from "@/lib/protocols/track-fixes";
import type { TrackView } from "../clip";

/** Stores each fixed track as its next version, beside the original. Returns the id of the item's main track. */
export async function storeFixedTracks(
  tx: Transaction,
  item: Item,
  tracks: readonly TrackView[],
  trackFixes: readonly TrackFixes[],
): Promise<string | null> {
  let mainId = item.trackId;
  for (const { id, language, cues } of tracks) {
    const fixed = fixedCues(cues, fixesOf(trackFixes, id));
    if (isDeepStrictEqual(fixed, cues)) continue;
    const versions = await tx.track.findMany({
      where: { itemId: item.id, language },
      orderBy: { version: "desc" },
      select: { id: true, version: true, fileName: true },
    });
    const { version = 0, fileName = "" } = versions[0] ?? {};
    const stored = await tx.track.create({
      data: {
        itemId: item.id,
        language,
        version: version + 1,
        fileName,
        isFixed: true,
        cues: toJson(asTrack(fixed)),
      },
    });
    if (versions.some((track) => track.id === item.trackId)) mainId = stored.id;
  }
  return mainId;
}

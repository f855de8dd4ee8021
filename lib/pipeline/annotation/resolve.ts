import { isDeepStrictEqual } from "node:util";
import type { Transaction } from "@/lib/platform/database/client";
import type { Item, Resolution } from "@/lib/platform/database/generated/client";
import { fromJson, toJson } from "@/lib/platform/database/json";
import type { Values } from "@/lib/protocols/field";
import type { EpisodeContext, Protocol } from "@/lib/protocols/protocol";
import type { Origins, SubmittedAnswers, SubmittedEpisode } from "@/lib/protocols/submitted";
import { sameValue } from "@/lib/protocols/value";
import type { Annotation } from "@/lib/protocols/verdict";
import { type ClipView, exportedPaths } from "../clip";
import { syncPairs } from "../qa/sync-pairs";
import { storeFixedTracks } from "./fixed-tracks";

interface Verification {
  item: Item;
  clip: ClipView;
  protocol: Protocol;
  context: EpisodeContext;
  submitted: SubmittedAnswers;
  submissionId: string;
  userId: string;
}

/** A value that a revision left alone stays the value of whoever gave it. */
function originsOf(
  { values, verdicts }: SubmittedEpisode,
  userId: string,
  earlier: Resolution | null,
): Origins {
  const earlierValues = fromJson<Values>(earlier?.values ?? {});
  const earlierOrigins = fromJson<Origins>(earlier?.origins ?? {});
  const origins: Origins = {};
  for (const [field, value] of Object.entries(values)) {
    const verdict = verdicts[field];
    if (sameValue(earlierValues[field], value)) origins[field] = earlierOrigins[field];
    else if (verdict && verdict.kind !== "rejected")
      origins[field] = { verdict: verdict.kind, userIds: [userId] };
  }
  return origins;
}

/** A field that ended up empty rests on nothing. */
function evidenceOf({ values, evidence }: SubmittedEpisode): Annotation["evidence"] {
  return Object.fromEntries(Object.entries(evidence).filter(([field]) => field in values));
}

/** Through JSON, as the stored value has been. */
function isStored(stored: unknown, value: object | undefined): boolean {
  return value !== undefined && isDeepStrictEqual(stored, JSON.parse(JSON.stringify(value)));
}

/** Makes a submission the item's verified state, and brings its QA pairs in line. Call it under the item's lock. */
export async function resolveItem(tx: Transaction, verification: Verification): Promise<void> {
  const { item, clip, protocol, context, submitted, submissionId, userId } = verification;
  const roster = await tx.roster.create({ data: { itemId: item.id, people: toJson(submitted.roster) } });
  const episodes = await tx.episode.findMany({
    where: { itemId: item.id, current: true },
    include: { resolution: { include: { roster: true } }, _count: { select: { resolutions: true } } },
  });
  const trackId = await storeFixedTracks(tx, item, clip.tracks, submitted.trackFixes);
  const paths = exportedPaths(clip, trackId !== null);

  for (const { id: episodeId, key, resolution: standing, _count } of episodes) {
    const answer = submitted.episodes.find((episode) => episode.id === episodeId);
    const kept = submitted.unsuitable === null && answer?.rejection === null ? answer : undefined;
    if (!kept && !standing) continue;

    const evidence = kept && evidenceOf(kept);
    const stands =
      standing?.trackId === trackId &&
      isStored(standing.values, kept?.values) &&
      isStored(standing.evidence, evidence) &&
      isStored(standing.roster.people, submitted.roster);
    if (!kept) {
      await tx.episode.update({ where: { id: episodeId }, data: { resolutionId: null } });
    } else if (!stands) {
      const { id: resolutionId } = await tx.resolution.create({
        data: {
          episodeId,
          number: _count.resolutions + 1,
          method: item.submissionId ? "revised" : "single",
          values: toJson(kept.values),
          origins: toJson(originsOf(kept, userId, standing)),
          rosterId: roster.id,
          trackId,
          evidence: toJson(evidence ?? {}),
        },
      });
      await tx.episode.update({ where: { id: episodeId }, data: { resolutionId } });
    }
    const pairs = kept ? protocol.pairs(kept.values, context) : [];
    const source = { chainId: key, clip: item.key, ...paths };
    await syncPairs(tx, { projectId: item.projectId, episodeId }, pairs, source);
  }
  await tx.item.update({
    where: { id: item.id },
    data: { verification: { increment: 1 }, submissionId, trackId, unsuitable: submitted.unsuitable },
  });
}

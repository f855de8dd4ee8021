import type { Prisma, Transaction } from "@/lib/platform/database/client";
import type { Item, Project, ResolutionMethod } from "@/lib/platform/database/generated/client";
import { fromJson, toJson } from "@/lib/platform/database/json";
import { ExpectedError } from "@/lib/platform/errors";
import type { Person, Values } from "@/lib/protocols/field";
import type { Origins } from "@/lib/protocols/submitted";
import type { TrackFixes } from "@/lib/protocols/track-fixes";
import type { Annotation } from "@/lib/protocols/verdict";
import { exportedPaths, loadClip } from "../clip";
import { protocolOf } from "../projects";
import { syncPairs } from "../qa/sync-pairs";
import { withUnseenKept } from "../variant/carry-over";
import { projectAsItIs } from "../variant/stored";
import { isStored, storeFixedTracks } from "./fixed-tracks";

export interface VerifiedEpisode {
  id: string;
  method: ResolutionMethod;
  values: Values;
  origins: Origins;
  evidence: Annotation["evidence"];
}

export interface Verification {
  /** Any other episode of the item is no longer verified, unless it is among `undecided`. */
  episodes: readonly VerifiedEpisode[];
  undecided: readonly string[];
  roster: readonly Person[];
  trackFixes: readonly TrackFixes[];
  unsuitable: string | null;
  /** Where all of it is one person's submission. */
  submissionId: string | null;
}

const WITH_RESOLUTION = {
  resolution: { include: { roster: true } },
  _count: { select: { resolutions: true } },
} satisfies Prisma.EpisodeInclude;

/** Makes this the item's verified state, and brings its QA pairs in line. Call it under the item's lock. */
export async function storeVerified(
  tx: Transaction,
  asRead: Project,
  item: Item,
  { episodes, undecided, roster, trackFixes, unsuitable, submissionId }: Verification,
): Promise<void> {
  const project = await projectAsItIs(tx, asRead);
  const { protocol, settings } = protocolOf(project);
  const clip = await loadClip(tx, item);
  const { id: rosterId } = await tx.roster.create({ data: { itemId: item.id, people: toJson(roster) } });
  const trackId = await storeFixedTracks(tx, item, trackFixes);
  const paths = exportedPaths(clip, trackId !== null);
  const stored = await tx.episode.findMany({
    where: { itemId: item.id, current: true, id: { notIn: [...undecided] } },
    include: WITH_RESOLUTION,
  });

  for (const { id: episodeId, key, resolution: standing, _count } of stored) {
    const given = episodes.find(({ id }) => id === episodeId);
    const kept = given && withUnseenKept(project, given, standing);
    if (!kept && !standing) continue;
    const stands =
      kept &&
      standing?.trackId === trackId &&
      isStored(standing.values, kept.values) &&
      isStored(standing.origins, kept.origins) &&
      isStored(standing.evidence, kept.evidence) &&
      isStored(standing.roster.people, roster);
    if (!stands) {
      const resolution =
        kept &&
        (await tx.resolution.create({
          data: {
            episodeId,
            number: _count.resolutions + 1,
            method: kept.method,
            values: toJson(kept.values),
            origins: toJson(kept.origins),
            evidence: toJson(kept.evidence),
            rosterId,
            trackId,
          },
        }));
      await tx.episode.update({ where: { id: episodeId }, data: { resolutionId: resolution?.id ?? null } });
    }
    const pairs = kept ? protocol.pairs(kept.values, { settings, duration: clip.duration, roster }) : [];
    await syncPairs(tx, { projectId: item.projectId, episodeId }, pairs, {
      chainId: key,
      clip: item.key,
      ...paths,
    });
  }
  await tx.item.update({
    where: { id: item.id },
    data: { verification: { increment: 1 }, submissionId, trackId, unsuitable },
  });
}

/**
 * Changes some values of one verified episode, with their origins. Call it under the item's lock. It refuses values
 * that break a rule, and an item that is in review.
 */
export async function changeVerified(
  tx: Transaction,
  project: Project,
  item: Item,
  change: Omit<VerifiedEpisode, "evidence">,
): Promise<void> {
  const episodes = await tx.episode.findMany({ where: { itemId: item.id }, include: WITH_RESOLUTION });
  const standing = episodes.find(({ id }) => id === change.id)?.resolution;
  if (!standing) throw new ExpectedError("conflict", "This chain is no longer verified.");
  if ((await tx.review.count({ where: { itemId: item.id, isOpen: true } })) > 0)
    throw new ExpectedError("conflict", `"${item.key}" is in review. Settle that first.`);
  const { protocol, settings } = protocolOf(project);
  const roster = fromJson<Person[]>(standing.roster.people);
  const values = { ...fromJson<Values>(standing.values), ...change.values };
  const error = protocol.check(values, { settings, roster }).find(({ severity }) => severity === "error");
  if (error) throw new ExpectedError("invalid", error.message);

  const origins = { ...fromJson<Origins>(standing.origins), ...change.origins };
  await storeVerified(tx, project, item, {
    episodes: [{ ...change, values, origins, evidence: fromJson<Annotation["evidence"]>(standing.evidence) }],
    undecided: episodes.map(({ id }) => id).filter((id) => id !== change.id),
    roster,
    trackFixes: [],
    unsuitable: item.unsuitable,
    submissionId: null,
  });
}

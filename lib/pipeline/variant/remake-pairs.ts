import { db, type Prisma, transaction, type Transaction } from "@/lib/platform/database/client";
import type { Project } from "@/lib/platform/database/generated/client";
import { fromJson } from "@/lib/platform/database/json";
import type { Person, Values } from "@/lib/protocols/field";
import type { PairContent } from "@/lib/protocols/protocol";
import { takingTurns } from "../agreement/give-way";
import { exportedPaths } from "../clip";
import { lockItem } from "../items";
import { protocolOf } from "../projects";
import { hashOf, syncPairs } from "../qa/sync-pairs";
import { reconsider } from "../review/reconsider";
import { putInReview } from "../review/reopen";
import { projectAsItIs } from "./stored";

const PAGE_SIZE = 200;

/** What a variant does to the QA pairs of the verified chains. */
export interface PairImpact {
  /** Approved or rejected now, and to be validated again, since their text changes. */
  approvedReopened: number;
  rejectedReopened: number;
  /** No longer made, and how many of those are approved. */
  dropped: number;
  approvedDropped: number;
  made: number;
  /** The chains that break a rule under it, and so go to review. */
  broken: { chain: string; message: string }[];
}

const VERIFIED = {
  id: true,
  key: true,
  resolution: { select: { values: true, trackId: true, roster: { select: { people: true } } } },
  pairs: { where: { state: { not: "outdated" } }, select: { key: true, hash: true, state: true } },
  item: { select: { key: true, playable: { select: { duration: true, contentType: true } } } },
} satisfies Prisma.EpisodeSelect;

type Verified = Prisma.EpisodeGetPayload<{ select: typeof VERIFIED }>;

function remade(project: Project, { resolution, item }: Verified): { pairs: PairContent[]; error?: string } {
  const { protocol, settings } = protocolOf(project);
  const values = fromJson<Values>(resolution?.values ?? {});
  const roster = fromJson<Person[]>(resolution?.roster.people ?? []);
  const context = { settings, roster, duration: item.playable?.duration ?? undefined };
  const pairs = protocol.pairs(values, context);
  if (pairs.length > 0) return { pairs };
  return {
    pairs,
    error: protocol.check(values, context).find(({ severity }) => severity === "error")?.message,
  };
}

function addTo(impact: PairImpact, episode: Verified, { pairs, error }: ReturnType<typeof remade>): void {
  if (error) impact.broken.push({ chain: episode.key, message: error });
  impact.made += pairs.filter(({ key }) => !episode.pairs.some((row) => row.key === key)).length;
  for (const { key, hash, state } of episode.pairs) {
    const pair = pairs.find((each) => each.key === key);
    if (!pair) {
      impact.dropped++;
      if (state === "approved") impact.approvedDropped++;
    } else if (state !== "pending" && hashOf(pair) !== hash) {
      impact[state === "approved" ? "approvedReopened" : "rejectedReopened"]++;
    }
  }
}

/** `project` has the variant that is proposed. Nothing is written. */
export async function impactOnPairs(project: Project): Promise<PairImpact> {
  const counts = { approvedReopened: 0, rejectedReopened: 0, dropped: 0, approvedDropped: 0, made: 0 };
  const impact: PairImpact = { ...counts, broken: [] };
  const giveWay = takingTurns();
  let after = "";
  for (;;) {
    const page = await db().episode.findMany({
      where: { projectId: project.id, resolutionId: { not: null }, id: { gt: after } },
      select: VERIFIED,
      orderBy: { id: "asc" },
      take: PAGE_SIZE,
    });
    const last = page.at(-1);
    if (!last) return impact;
    for (const episode of page) {
      addTo(impact, episode, remade(project, episode));
      await giveWay();
    }
    after = last.id;
  }
}

function areStored(pairs: readonly PairContent[], { pairs: rows }: Verified): boolean {
  const isStored = (pair: PairContent): boolean =>
    rows.some(({ key, hash }) => key === pair.key && hash === hashOf(pair));
  return pairs.length === rows.length && pairs.every(isStored);
}

async function remakeOnItem(tx: Transaction, stale: Project, itemId: string): Promise<void> {
  const item = await lockItem(tx, itemId);
  const project = await projectAsItIs(tx, stale);
  // Two answers that differed may be the same now.
  if ((await tx.review.count({ where: { itemId, isOpen: true } })) > 0) await reconsider(tx, project, item);

  const episodes = await tx.episode.findMany({
    where: { itemId, resolutionId: { not: null } },
    select: VERIFIED,
  });
  for (const episode of episodes) {
    const { pairs, error } = remade(project, episode);
    if (!areStored(pairs, episode)) {
      const clip = { key: item.key, contentType: episode.item.playable?.contentType ?? "" };
      const paths = exportedPaths(clip, Boolean(episode.resolution?.trackId));
      const source = { chainId: episode.key, clip: item.key, ...paths };
      await syncPairs(tx, project.id, [{ episodeId: episode.id, pairs, source }]);
    }
    if (error) await putInReview(tx, project, await lockItem(tx, itemId), episode.id);
  }
}

/**
 * Brings the pairs in line with the saved variant, one item at a time, so that people go on working. It can be
 * repeated. Unverified items are locked too, since one of them may be in the middle of being verified.
 */
export async function remakePairs(project: Project): Promise<void> {
  const items = await db().item.findMany({
    where: { projectId: project.id, assignments: { some: {} } },
    select: { id: true },
  });
  for (const { id } of items) await transaction((tx) => remakeOnItem(tx, project, id));
}

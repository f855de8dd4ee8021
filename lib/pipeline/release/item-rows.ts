import type { Prisma, Transaction } from "@/lib/platform/database/client";
import type { Assignment, QaPair, Submission } from "@/lib/platform/database/generated/client";
import { REAL_WORK } from "../opinions";

const PAGE_SIZE = 50;

export type EpisodeRow = Prisma.EpisodeGetPayload<{ include: { draft: true; draftRun: true } }> & {
  resolution: Prisma.ResolutionGetPayload<{ include: { roster: true } }> | undefined;
  /** The approved ones. */
  pairs: Pick<QaPair, "sortKey" | "line">[];
};

export type ItemRow = Prisma.ItemGetPayload<{ include: { playable: true; tracks: true } }> & {
  isInReview: boolean;
  episodes: EpisodeRow[];
  assignments: Prisma.AssignmentGetPayload<{ include: { submission: true } }>[];
};

// Query by query: Prisma sends those of a wide `include` all at once, which pg does not want on one connection.

async function readEpisodes(tx: Transaction, itemIds: string[]): Promise<EpisodeRow[]> {
  const where = { itemId: { in: itemIds } };
  const episodes = await tx.episode.findMany({
    where,
    orderBy: [{ position: "asc" }, { id: "asc" }],
    include: { draft: true, draftRun: true },
  });
  const episodeId = { in: episodes.map(({ id }) => id) };
  const resolutions = await tx.resolution.findMany({
    where: { id: { in: episodes.flatMap(({ resolutionId }) => resolutionId ?? []) } },
    include: { roster: true },
  });
  const pairs = await tx.qaPair.findMany({
    where: { episodeId, state: "approved" },
    select: { episodeId: true, sortKey: true, line: true },
  });
  return episodes.map((episode) => ({
    ...episode,
    resolution: resolutions.find(({ id }) => id === episode.resolutionId),
    pairs: pairs.filter((pair) => pair.episodeId === episode.id),
  }));
}

async function readPage(tx: Transaction, ids: string[]): Promise<ItemRow[]> {
  const itemId = { in: ids };
  const items = await tx.item.findMany({
    where: { id: itemId },
    include: { playable: true, tracks: { orderBy: [{ language: "asc" }, { version: "desc" }] } },
  });
  const reviews = await tx.review.findMany({ where: { itemId, isOpen: true }, select: { itemId: true } });
  const episodes = await readEpisodes(tx, ids);
  const assignments = await tx.assignment.findMany({
    where: { ...REAL_WORK, itemId },
    include: { submission: true },
  });
  return items.map((item) => {
    const isOwn = (row: { itemId: string }): boolean => row.itemId === item.id;
    return {
      ...item,
      isInReview: reviews.some(isOwn),
      episodes: episodes.filter(isOwn),
      assignments: assignments.filter(isOwn),
    };
  });
}

/** All that a release says about each item, in the order of `ids`. */
export async function* readItemRows(tx: Transaction, ids: readonly string[]): AsyncGenerator<ItemRow> {
  for (let from = 0; from < ids.length; from += PAGE_SIZE) {
    const page = ids.slice(from, from + PAGE_SIZE);
    const rows = await readPage(tx, page);
    yield* rows.sort((a, b) => page.indexOf(a.id) - page.indexOf(b.id));
  }
}

/** The oldest first. */
export function submissionsOn({ assignments }: ItemRow): (Assignment & { submission: Submission })[] {
  return assignments
    .flatMap(({ submission, ...turn }) => (submission ? [{ ...turn, submission }] : []))
    .sort(
      ({ submission: a }, { submission: b }) =>
        Number(a.createdAt) - Number(b.createdAt) || (a.id < b.id ? -1 : 1),
    );
}

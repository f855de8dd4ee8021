import type { Prisma, Transaction } from "@/lib/platform/database/client";
import type { Assignment, Submission } from "@/lib/platform/database/generated/client";
import { REAL_WORK } from "../opinions";

const PAGE_SIZE = 50;

const INCLUDE = {
  playable: true,
  tracks: { orderBy: [{ language: "asc" }, { version: "desc" }] },
  reviews: { where: { isOpen: true }, select: { id: true } },
  episodes: {
    orderBy: [{ position: "asc" }, { id: "asc" }],
    include: {
      draft: true,
      draftRun: true,
      resolution: { include: { roster: true } },
      pairs: { where: { state: "approved" }, select: { sortKey: true, line: true } },
    },
  },
  assignments: { where: { ...REAL_WORK, submission: { isNot: null } }, include: { submission: true } },
} satisfies Prisma.ItemInclude;

export type ItemRow = Prisma.ItemGetPayload<{ include: typeof INCLUDE }>;
export type EpisodeRow = ItemRow["episodes"][number];

/** All that a release says about each item, in the order of `ids`. */
export async function* readItemRows(tx: Transaction, ids: readonly string[]): AsyncGenerator<ItemRow> {
  for (let from = 0; from < ids.length; from += PAGE_SIZE) {
    const page = ids.slice(from, from + PAGE_SIZE);
    const rows = await tx.item.findMany({ where: { id: { in: page } }, include: INCLUDE });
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

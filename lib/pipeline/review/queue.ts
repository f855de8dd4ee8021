import { z } from "zod";
import { db, type Prisma } from "@/lib/platform/database/client";
import type { Review } from "@/lib/platform/database/generated/client";
import { type Actor, authorize } from "@/lib/team/access";
import { owedBy } from "../sightings";

const PAGE_SIZE = 50;
const WORST_FIRST: Prisma.ReviewOrderByWithRelationInput[] = [{ severity: "desc" }, { id: "asc" }];

export const queueQuerySchema = z.object({
  show: z.enum(["open", "waiting", "settled"]).default("open"),
  after: z.uuid().optional().describe("The `next` of the page before."),
});

type Shown = z.infer<typeof queueQuerySchema>["show"];

export interface QueuePage {
  rows: (Pick<Review, "itemId" | "reason" | "episodes" | "disputes" | "id"> & { key: string; at: string })[];
  counts: Record<Shown, number>;
  next: string | null;
}

/** A review with nothing for a lead to do is waiting for an annotator. */
const SHOWN: Record<Shown, Prisma.ReviewWhereInput> = {
  open: { isOpen: true, episodes: { gt: 0 } },
  waiting: { isOpen: true, episodes: 0 },
  settled: { isOpen: null },
};

export function countReviews(projectId: string, show: Shown): Promise<number> {
  return db().review.count({ where: { projectId, ...SHOWN[show] } });
}

export async function listReviews(
  actor: Actor,
  projectId: string,
  { show, after }: z.infer<typeof queueQuerySchema>,
): Promise<QueuePage> {
  await authorize(actor, projectId, "review");
  const found = await db().review.findMany({
    where: { projectId, ...SHOWN[show], id: after && { not: after } },
    include: { item: { select: { key: true } } },
    orderBy: show === "settled" ? { id: "desc" } : WORST_FIRST,
    cursor: after ? { id: after } : undefined,
    take: PAGE_SIZE + 1,
  });
  const rows = found
    .slice(0, PAGE_SIZE)
    .map(({ id, itemId, reason, episodes, disputes, item, createdAt }) => {
      return { id, itemId, reason, episodes, disputes, key: item.key, at: createdAt.toISOString() };
    });
  return {
    rows,
    counts: {
      open: await countReviews(projectId, "open"),
      waiting: await countReviews(projectId, "waiting"),
      settled: await countReviews(projectId, "settled"),
    },
    next: found.length > PAGE_SIZE ? (rows.at(-1)?.id ?? null) : null,
  };
}

/** The item that comes after this review in the queue, going round, so that what is passed over comes up again. */
export async function nextInQueue(
  actor: Actor,
  projectId: string,
  from?: Pick<Review, "id" | "severity"> | null,
): Promise<string | null> {
  const first = (where: Prisma.ReviewWhereInput): Promise<{ itemId: string } | null> =>
    db().review.findFirst({
      where: { projectId, ...SHOWN.open, item: { NOT: owedBy(actor.id) }, ...where },
      orderBy: WORST_FIRST,
      select: { itemId: true },
    });
  const later =
    from &&
    (await first({
      OR: [{ severity: { lt: from.severity } }, { severity: from.severity, id: { gt: from.id } }],
    }));
  return (later ?? (await first({ id: from ? { not: from.id } : undefined })))?.itemId ?? null;
}

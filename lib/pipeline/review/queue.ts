import { z } from "zod";
import { db, Prisma } from "@/lib/platform/database/client";
import type { Review } from "@/lib/platform/database/generated/client";
import { prepared } from "@/lib/platform/database/prepared";
import { type Actor, authorize } from "@/lib/team/access";
import { isOwedBy } from "../sightings";
import { readTallies } from "../tallies";

const PAGE_SIZE = 50;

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

/** As the index `Review_worst_first` has it. */
const WORST_FIRST = Prisma.sql`-severity, id`;

/** A review with nothing for a lead to do is waiting for an annotator. */
const SHOWN: Record<Shown, Prisma.Sql> = {
  open: Prisma.sql`"isOpen" AND (episodes > 0)`,
  waiting: Prisma.sql`"isOpen" AND NOT (episodes > 0)`,
  settled: Prisma.sql`"isOpen" IS NULL`,
};

function orderOf(show: Shown, after: string | undefined): Prisma.Sql {
  if (show === "settled")
    return Prisma.sql`${after ? Prisma.sql`AND id < ${after}` : Prisma.empty} ORDER BY "isOpen" DESC, id DESC`;
  const beyond = Prisma.sql`AND (${WORST_FIRST}) > ((SELECT -severity FROM "Review" WHERE id = ${after}), ${after})`;
  return Prisma.sql`${after ? beyond : Prisma.empty} ORDER BY ${WORST_FIRST}`;
}

export async function listReviews(
  actor: Actor,
  projectId: string,
  { show, after }: z.infer<typeof queueQuerySchema>,
): Promise<QueuePage> {
  await authorize(actor, projectId, "review");
  const found = await prepared<Omit<QueuePage["rows"][number], "at"> & { at: Date }>(
    db(),
    Prisma.sql`
      SELECT id, "itemId", reason::text, episodes, disputes, "createdAt" AS at,
        (SELECT key FROM "Item" WHERE id = review."itemId")
      FROM "Review" review WHERE "projectId" = ${projectId} AND ${SHOWN[show]} ${orderOf(show, after)}
      LIMIT ${Prisma.raw(String(PAGE_SIZE + 1))}`,
  );
  const rows = found.slice(0, PAGE_SIZE).map((row) => ({ ...row, at: row.at.toISOString() }));
  const tally = await readTallies(projectId);
  return {
    rows,
    counts: {
      open: tally("reviews.open"),
      waiting: tally("reviews.waiting"),
      settled: tally("reviews.settled"),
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
  async function first(condition: Prisma.Sql): Promise<string | undefined> {
    const [review] = await prepared<Pick<Review, "itemId">>(
      db(),
      Prisma.sql`
        SELECT "itemId" FROM "Review" review
        WHERE "projectId" = ${projectId} AND ${SHOWN.open} AND ${condition}
          AND NOT (SELECT ${isOwedBy(actor.id)} FROM "Item" item WHERE id = review."itemId")
        ORDER BY ${WORST_FIRST} LIMIT 1`,
    );
    return review?.itemId;
  }
  const later = from && (await first(Prisma.sql`(${WORST_FIRST}) > (${-from.severity}::float8, ${from.id})`));
  return later ?? (await first(Prisma.sql`id <> ${from?.id ?? ""}`)) ?? null;
}

import { Prisma } from "@/lib/platform/database/client";

export const PROGRESS = ["converting", "failed", "unopened", "waiting", "begun", "complete"] as const;
export type ItemProgress = (typeof PROGRESS)[number];

/** Of the row named `item`. */
export const PROGRESS_OF_ITEM = Prisma.sql`
  CASE
    WHEN item.state <> 'ready' THEN item.state::text
    WHEN item."openedAt" IS NULL THEN 'unopened'
    WHEN NOT EXISTS (SELECT 1 FROM "Slot" WHERE "itemId" = item.id AND "freeAt" IS NOT NULL) THEN 'complete'
    WHEN EXISTS (SELECT 1 FROM "Slot" WHERE "itemId" = item.id AND "freeAt" IS NULL) THEN 'begun'
    ELSE 'waiting'
  END`;

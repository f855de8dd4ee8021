import { z } from "zod";
import { Prisma } from "@/lib/platform/database/client";
import { IS_SCREENED_OUT } from "../screening/screened-out";

export const itemStageSchema = z.enum([
  "converting",
  "failed",
  "screened_out",
  "undrafted",
  "queued",
  "in_progress",
  "in_review",
  "verified",
  "unsuitable",
]);

export type ItemStage = z.infer<typeof itemStageSchema>;

/** Where the row named `item` is in the pipeline. The counts and the clip list share it, so they always agree. */
export const STAGE_OF_ITEM = Prisma.sql`
  CASE
    WHEN item.state <> 'ready' THEN item.state::text
    WHEN EXISTS (SELECT 1 FROM "Review" WHERE "itemId" = item.id AND "isOpen") THEN 'in_review'
    WHEN item.unsuitable IS NOT NULL THEN 'unsuitable'
    WHEN item.verification > 0 THEN 'verified'
    WHEN item."begunAt" IS NOT NULL THEN 'in_progress'
    WHEN ${IS_SCREENED_OUT} THEN 'screened_out'
    WHEN item."openedAt" IS NOT NULL THEN 'queued'
    ELSE 'undrafted'
  END`;

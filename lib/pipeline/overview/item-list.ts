import { z } from "zod";
import { db, Prisma } from "@/lib/platform/database/client";
import { textSchema } from "@/lib/protocols/value";
import { type Actor, authorize } from "@/lib/team/access";
import { type ItemStage, itemStageSchema, STAGE_OF_ITEM } from "./stages";

const PAGE_SIZE = 50;

export const itemQuerySchema = z.object({
  stage: itemStageSchema.optional(),
  after: textSchema(1000).optional().describe("The `next` of the page before."),
});

export interface ItemRow {
  id: string;
  key: string;
  stage: ItemStage;
  duration: number | null;
  languages: string[];
  drafter: string | null;
  drafts: number;
  verified: number;
  /** Who has it, or who submitted it. */
  annotator: string | null;
  /** Everyone's time at work on it, idle time left out. */
  activeMs: number;
  skips: { who: string; reason: string | null }[];
  /** Why its video failed, why it is unsuitable, or why it was last not drafted. */
  note: string | null;
}

export interface ItemPage {
  items: ItemRow[];
  next: string | null;
}

export async function listItems(
  actor: Actor,
  projectId: string,
  { stage, after = "" }: z.infer<typeof itemQuerySchema>,
): Promise<ItemPage> {
  await authorize(actor, projectId, "seeAllItems");
  const rows = await db().$queryRaw<ItemRow[]>`
    SELECT item.id, item.key, ${STAGE_OF_ITEM} AS stage, media.duration, drafted.author AS drafter,
      ARRAY(SELECT DISTINCT language FROM "Track" WHERE "itemId" = item.id ORDER BY 1) AS languages,
      chains.drafts, chains.verified,
      (SELECT string_agg(person.name, ', ' ORDER BY slot.n) FROM "Slot" slot
         JOIN "Assignment" turn ON turn.id = slot."assignmentId" JOIN "User" person ON person.id = turn."userId"
       WHERE slot."itemId" = item.id AND turn.state IN ('leased', 'submitted')) AS annotator,
      (SELECT COALESCE(sum(work."activeMs"), 0)::float8
       FROM "Annotation" work JOIN "Assignment" turn ON turn.id = work."assignmentId"
       WHERE turn."itemId" = item.id AND turn.planted IS NULL) AS "activeMs",
      (SELECT COALESCE(json_agg(json_build_object('who', person.name, 'reason', turn."skipReason")
                ORDER BY turn."createdAt"), '[]')
       FROM "Assignment" turn JOIN "User" person ON person.id = turn."userId"
       WHERE turn."itemId" = item.id AND turn.state = 'skipped' AND turn.kind = 'normal') AS skips,
      COALESCE(item.failure, item.unsuitable, (
        SELECT CASE WHEN step.state = 'failed' THEN 'Not drafted. ' || step.message END
        FROM "Step" step JOIN "Run" run ON run.id = step."runId"
        WHERE step."itemId" = item.id AND run.kind = 'draft' AND step.state <> 'waiting' AND item."begunAt" IS NULL
          AND (drafted.id IS NULL OR drafted."createdAt" < run."createdAt")
        ORDER BY run."createdAt" DESC LIMIT 1)) AS note
    FROM "Item" item
      LEFT JOIN "Media" media ON media.hash = item."playableHash"
      LEFT JOIN "DraftRun" drafted ON drafted.id = item."draftRunId"
      CROSS JOIN LATERAL (
        SELECT count("draftRunId")::int AS drafts, count("resolutionId")::int AS verified
        FROM "Episode" WHERE "itemId" = item.id AND current) chains
    WHERE item."projectId" = ${projectId} AND item.key > ${after}
      ${stage ? Prisma.sql`AND ${STAGE_OF_ITEM} = ${stage}` : Prisma.empty}
    ORDER BY item.key
    LIMIT ${PAGE_SIZE + 1}`;
  const items = rows.slice(0, PAGE_SIZE);
  return { items, next: rows.length > PAGE_SIZE ? (items.at(-1)?.key ?? null) : null };
}

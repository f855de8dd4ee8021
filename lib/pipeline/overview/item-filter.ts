import { z } from "zod";
import { Prisma } from "@/lib/platform/database/client";
import { textSchema } from "@/lib/protocols/text-schema";
import { holdsWords } from "./search";
import { itemStageSchema } from "./stages";

/** The message of the item's last step in a run of this kind, if it failed and nothing has made up for it since. */
function lastFailure(kind: "draft" | "screen", madeUpAt: Prisma.Sql): Prisma.Sql {
  return Prisma.sql`(
    SELECT CASE WHEN step.state = 'failed' THEN step.message END
    FROM "Step" step JOIN "Run" run ON run.id = step."runId"
    WHERE step."itemId" = item.id AND run.kind = ${kind}::"RunKind" AND step.state <> 'waiting'
      AND COALESCE(${madeUpAt} < run."createdAt", true)
    ORDER BY run."createdAt" DESC LIMIT 1)`;
}

const DRAFTED_AT = Prisma.sql`(SELECT "createdAt" FROM "DraftRun" WHERE id = item."draftRunId")`;
const SCREENED_AT = Prisma.sql`(SELECT "screenedAt" FROM "Screening" WHERE "itemId" = item.id)`;

/** Of the row named `item`, why each kind of work failed on it; null where it did not. */
export const FAILURE_OF_ITEM = {
  convert: Prisma.sql`item.failure`,
  draft: Prisma.sql`CASE WHEN item."begunAt" IS NULL THEN ${lastFailure("draft", DRAFTED_AT)} END`,
  screen: lastFailure("screen", SCREENED_AT),
};

const onlySchema = z.enum(["failures", "skipped", "no_subtitles"]);

const ONLY: Readonly<Record<z.infer<typeof onlySchema>, Prisma.Sql>> = {
  failures: Prisma.sql`COALESCE(${Prisma.join(Object.values(FAILURE_OF_ITEM))}) IS NOT NULL`,
  skipped: Prisma.sql`
    EXISTS (SELECT 1 FROM "Assignment" WHERE "itemId" = item.id AND state = 'skipped' AND kind = 'normal')`,
  no_subtitles: Prisma.sql`NOT EXISTS (SELECT 1 FROM "Track" WHERE "itemId" = item.id)`,
};

export const itemFilterSchema = z.object({
  stage: itemStageSchema.optional(),
  q: textSchema(200).optional().describe("Words in the id or the subtitles, in any letter case."),
  only: onlySchema.optional(),
  metadata: textSchema(200)
    .regex(/^[^:]+:./, "Give a key, a colon and a value.")
    .optional()
    .describe("A key, a colon and a value: `split:test`."),
});

export type ItemFilter = z.infer<typeof itemFilterSchema>;

function hasMetadata(filter: string): Prisma.Sql {
  const colon = filter.indexOf(":");
  const [key, value] = [filter.slice(0, colon), filter.slice(colon + 1)];
  return Prisma.sql`lower(trim(item.metadata ->> ${key}::text)) = lower(trim(${value}::text))`;
}

/** The filter as a condition on the row named `item`. */
export async function conditionOf(
  projectId: string,
  { stage, q, only, metadata }: ItemFilter,
): Promise<Prisma.Sql> {
  const conditions = [Prisma.sql`item."projectId" = ${projectId}`];
  if (stage) conditions.push(Prisma.sql`item.stage = ${stage}::"ItemStage"`);
  if (q?.trim()) conditions.push(await holdsWords(projectId, q));
  if (only) conditions.push(ONLY[only]);
  if (metadata) conditions.push(hasMetadata(metadata));
  return Prisma.join(conditions, " AND ");
}

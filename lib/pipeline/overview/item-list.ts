import type { z } from "zod";
import { db, Prisma } from "@/lib/platform/database/client";
import type { Screening } from "@/lib/platform/database/generated/client";
import { prepared } from "@/lib/platform/database/prepared";
import { ExpectedError } from "@/lib/platform/errors";
import { textSchema } from "@/lib/protocols/text-schema";
import { type Actor, authorize } from "@/lib/team/access";
import { showClip } from "../annotation/shown-item";
import type { ClipView } from "../clip";
import { authorizeItemFor } from "../item-access";
import { screenerIn } from "../screening/screening-request";
import { readTallies } from "../tallies";
import { conditionOf, FAILURE_OF_ITEM, type ItemFilter, itemFilterSchema } from "./item-filter";
import { matchingLines } from "./search";
import type { MatchingLine } from "./search-text";
import { type ItemStage, itemStageSchema } from "./stages";

const PAGE_SIZE = 50;

export const itemQuerySchema = itemFilterSchema.extend({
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
  /** Why each kind of work failed on it, where that still stands. */
  failures: Record<keyof typeof FAILURE_OF_ITEM, string | null>;
  /** Why it is unsuitable, or screened out. */
  note: string | null;
  /** Where its subtitles have the words that were sought. */
  line: MatchingLine | null;
}

export interface ItemPage {
  items: ItemRow[];
  /** How many match, on all pages. */
  total: number;
  next: string | null;
}

interface Found extends Omit<ItemRow, "line"> {
  screenedOut: Pick<Screening, "flaw" | "reason" | "decidedBy"> | null;
}

/** Each row is filled in by subqueries, not joins, so that no plan reads more than the page needs. */
function pageOfRows(condition: Prisma.Sql, after: string): Prisma.Sql {
  const { convert, draft, screen } = FAILURE_OF_ITEM;
  const name = Prisma.sql`(SELECT name FROM "User" WHERE id = turn."userId")`;
  return Prisma.sql`
    SELECT item.id, item.key, item.stage, chains.drafts, chains.verified, turns.*,
      (SELECT duration FROM "Media" WHERE hash = item."playableHash"),
      (SELECT author FROM "DraftRun" WHERE id = item."draftRunId") AS drafter,
      ARRAY(SELECT DISTINCT language FROM "Track" WHERE "itemId" = item.id ORDER BY 1) AS languages,
      (SELECT string_agg(
         (SELECT ${name} FROM "Assignment" turn WHERE id = slot."assignmentId" AND state IN ('leased', 'submitted')),
         ', ' ORDER BY slot.n)
       FROM "Slot" slot WHERE slot."itemId" = item.id) AS annotator,
      json_build_object('convert', ${convert}, 'draft', ${draft}, 'screen', ${screen}) AS failures,
      item.unsuitable AS note,
      (SELECT json_build_object('flaw', flaw, 'reason', reason, 'decidedBy', "decidedBy")
       FROM "Screening" WHERE "itemId" = item.id AND "isOut") AS "screenedOut"
    FROM (SELECT * FROM "Item" item WHERE ${condition} AND item.key > ${after}
          ORDER BY item.key LIMIT ${Prisma.raw(String(PAGE_SIZE + 1))}) item,
      LATERAL (
        SELECT count("draftRunId")::int AS drafts, count("resolutionId")::int AS verified
        FROM "Episode" WHERE "itemId" = item.id AND current) chains,
      LATERAL (
        SELECT COALESCE(sum((SELECT sum("activeMs") FROM "Annotation" WHERE "assignmentId" = turn.id))
            FILTER (WHERE planted IS NULL), 0) AS "activeMs",
          COALESCE(json_agg(json_build_object('who', ${name}, 'reason', "skipReason") ORDER BY "createdAt")
            FILTER (WHERE state = 'skipped' AND kind = 'normal'), '[]') AS skips
        FROM "Assignment" turn WHERE "itemId" = item.id) turns`;
}

/** Any filter but the stage has to look at every clip, and is planned anew for its own words. */
async function findRows(
  projectId: string,
  filter: ItemFilter,
  after: string,
): Promise<{ rows: Found[]; total: number }> {
  const { stage, q, only, metadata } = filter;
  const condition = await conditionOf(projectId, filter);
  const statement = Prisma.sql`SELECT to_json(page) AS row FROM (${pageOfRows(condition, after)}) page ORDER BY key`;
  if (q?.trim() || only || metadata) {
    const found = await db().$queryRaw<{ row: Found }[]>(statement);
    const [all] = await db().$queryRaw<{ count: number }[]>`
      SELECT count(*)::int AS count FROM "Item" item WHERE ${condition}`;
    return { rows: found.map(({ row }) => row), total: all?.count ?? 0 };
  }
  const found = await prepared<{ row: Found }>(db(), statement);
  const tally = await readTallies(projectId);
  const total = (stage ? [stage] : itemStageSchema.options).reduce(
    (sum, each) => sum + tally(`items.${each}`),
    0,
  );
  return { rows: found.map(({ row }) => row), total };
}

export async function listItems(
  actor: Actor,
  projectId: string,
  { after = "", ...filter }: z.infer<typeof itemQuerySchema>,
): Promise<ItemPage> {
  const { project } = await authorize(actor, projectId, "seeAllItems");
  const { flaws } = screenerIn(project);
  const { rows, total } = await findRows(projectId, filter, after);
  const page = rows.slice(0, PAGE_SIZE);
  const itemIds = page.map(({ id }) => id);
  const lines = filter.q?.trim() ? await matchingLines(itemIds, filter.q) : undefined;

  const items = page.map(({ screenedOut, ...row }) => {
    const { flaw, reason, decidedBy } = screenedOut ?? {};
    const found = flaw && `${flaws.find(({ id }) => id === flaw)?.name ?? flaw}: ${reason ?? ""}`;
    const whyOut = found ?? (decidedBy && `Screened out by ${decidedBy}.`);
    return { ...row, note: row.note ?? whyOut ?? null, line: lines?.get(row.id) ?? null };
  });
  return {
    items,
    total,
    next: rows.length > PAGE_SIZE ? (items.at(-1)?.key ?? null) : null,
  };
}

export type ItemRef = Pick<ItemRow, "id" | "stage">;

/** Every item that matches, for an action on them all. */
export async function listItemRefs(actor: Actor, projectId: string, filter: ItemFilter): Promise<ItemRef[]> {
  await authorize(actor, projectId, "seeAllItems");
  const condition = await conditionOf(projectId, filter);
  return db().$queryRaw<ItemRef[]>`
    SELECT item.id, item.stage::text FROM "Item" item WHERE ${condition} ORDER BY item.key`;
}

/** The video and the subtitles, and nobody's answers, so that watching does not keep a lead from annotating it. */
export async function getClip(actor: Actor, itemId: string): Promise<ClipView> {
  const { item, project } = await authorizeItemFor(actor, itemId, "seeAllItems");
  if (item.playableHash === null) {
    throw new ExpectedError("conflict", item.failure ?? "This clip's video is still being converted.");
  }
  return showClip(project, item);
}

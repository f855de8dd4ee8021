import type { z } from "zod";
import { db, type Prisma } from "@/lib/platform/database/client";
import { ExpectedError } from "@/lib/platform/errors";
import { textSchema } from "@/lib/protocols/text-schema";
import { type Actor, authorize } from "@/lib/team/access";
import { showClip } from "../annotation/shown-item";
import type { ClipView } from "../clip";
import { authorizeItemFor } from "../item-access";
import { screenerIn } from "../screening/screening-request";
import { conditionOf, FAILURE_OF_ITEM, type ItemFilter, itemFilterSchema } from "./item-filter";
import { matchingLines } from "./search";
import type { MatchingLine } from "./search-text";
import { type ItemStage, STAGE_OF_ITEM } from "./stages";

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
  flaw: string | null;
  reason: string | null;
  screenedOutBy: string | null;
}

function findRows(condition: Prisma.Sql, after: string): Promise<Found[]> {
  const { convert, draft, screen } = FAILURE_OF_ITEM;
  return db().$queryRaw<Found[]>`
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
      json_build_object('convert', ${convert}, 'draft', ${draft}, 'screen', ${screen}) AS failures,
      item.unsuitable AS note, screening.flaw, screening.reason, screening."decidedBy" AS "screenedOutBy"
    FROM (SELECT * FROM "Item" item WHERE ${condition} AND item.key > ${after}
          ORDER BY item.key LIMIT ${PAGE_SIZE + 1}) item
      LEFT JOIN "Media" media ON media.hash = item."playableHash"
      LEFT JOIN "DraftRun" drafted ON drafted.id = item."draftRunId"
      LEFT JOIN "Screening" screening ON screening."itemId" = item.id AND screening."isOut"
      CROSS JOIN LATERAL (
        SELECT count("draftRunId")::int AS drafts, count("resolutionId")::int AS verified
        FROM "Episode" WHERE "itemId" = item.id AND current) chains
    ORDER BY item.key`;
}

export async function listItems(
  actor: Actor,
  projectId: string,
  { after = "", ...filter }: z.infer<typeof itemQuerySchema>,
): Promise<ItemPage> {
  const { project } = await authorize(actor, projectId, "seeAllItems");
  const { flaws } = screenerIn(project);
  const condition = await conditionOf(projectId, filter);
  const rows = await findRows(condition, after);
  const [all] = await db().$queryRaw<{ count: number }[]>`
    SELECT count(*)::int AS count FROM "Item" item WHERE ${condition}`;
  const page = rows.slice(0, PAGE_SIZE);
  const itemIds = page.map(({ id }) => id);
  const lines = filter.q?.trim() ? await matchingLines(itemIds, filter.q) : undefined;

  const items = page.map(({ flaw, reason, screenedOutBy, ...row }) => {
    const found = flaw && `${flaws.find(({ id }) => id === flaw)?.name ?? flaw}: ${reason ?? ""}`;
    const screenedOut = found ?? (screenedOutBy && `Screened out by ${screenedOutBy}.`);
    return { ...row, note: row.note ?? screenedOut, line: lines?.get(row.id) ?? null };
  });
  return {
    items,
    total: all?.count ?? 0,
    next: rows.length > PAGE_SIZE ? (items.at(-1)?.key ?? null) : null,
  };
}

export type ItemRef = Pick<ItemRow, "id" | "stage">;

/** Every item that matches, for an action on them all. */
export async function listItemRefs(actor: Actor, projectId: string, filter: ItemFilter): Promise<ItemRef[]> {
  await authorize(actor, projectId, "seeAllItems");
  const condition = await conditionOf(projectId, filter);
  return db().$queryRaw<ItemRef[]>`
    SELECT item.id, ${STAGE_OF_ITEM} AS stage FROM "Item" item WHERE ${condition} ORDER BY item.key`;
}

/** The video and the subtitles, and nobody's answers, so that watching does not keep a lead from annotating it. */
export async function getClip(actor: Actor, itemId: string): Promise<ClipView> {
  const { item, project } = await authorizeItemFor(actor, itemId, "seeAllItems");
  if (item.playableHash === null) {
    throw new ExpectedError("conflict", item.failure ?? "This clip's video is still being converted.");
  }
  return showClip(project, item);
}

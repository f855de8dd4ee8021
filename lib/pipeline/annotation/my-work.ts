import { z } from "zod";
import { db, Prisma } from "@/lib/platform/database/client";
import type { Assignment } from "@/lib/platform/database/generated/client";
import type { JsonObject } from "@/lib/protocols/protocol";
import { type Actor, authorize, may } from "@/lib/team/access";
import { shownKey } from "../procedure";
import { protocolOf } from "../projects";
import { type ShownKind, shownKind } from "./assignment";
import { type BuiltOn, whoBuiltOnEach } from "./built-on";

const PAGE_SIZE = 50;
const BEGINNING_LENGTH = 200;

export const workQuerySchema = z.object({
  after: z
    .string()
    .regex(/^\d{1,13}_[\da-f-]{36}$/, "Use the `next` of the page before.")
    .optional()
    .describe("The `next` of the page before."),
});

/** A person's latest turn at one item. */
export interface WorkRow {
  assignmentId: string;
  itemId: string;
  key: string;
  /** In a study, something to know the item by: how its text begins, or the first that its raters are told. */
  about: string | null;
  kind: ShownKind;
  /** `sent_back`: a lead has returned it, and it is theirs to do again. */
  state: Exclude<Assignment["state"], "reserved" | "released">;
  /** When they last did anything to it. */
  at: string;
  /** Those that they have not rejected. */
  chains: number;
  /** Over all their turns at it. */
  activeMs: number;
  skipReason: string | null;
  unsuitable: string | null;
  builtOn: BuiltOn | null;
  action: "continue" | "take_back" | "reopen" | null;
}

export interface WorkPage {
  rows: WorkRow[];
  next: string | null;
}

type Turn = Omit<WorkRow, "at" | "kind" | "about" | "builtOn" | "action"> & {
  metadata: JsonObject;
  beginning: string | null;
  at: Date;
  kind: Assignment["kind"];
  isFree: boolean;
};

function olderThan(cursor: string | undefined): Prisma.Sql {
  if (cursor === undefined) return Prisma.empty;
  const [milliseconds, id] = cursor.split("_");
  return Prisma.sql`WHERE (at, id) < (${new Date(Number(milliseconds)).toISOString()}::timestamptz, ${id})`;
}

function findTurns(projectId: string, userId: string, after: string | undefined): Promise<Turn[]> {
  return db().$queryRaw<Turn[]>`
    WITH latest AS (
      SELECT DISTINCT ON (turn."itemId") turn.*, item.key,
        COALESCE(
          (SELECT "createdAt" FROM "Submission" WHERE "assignmentId" = turn.id),
          (SELECT max("createdAt") FROM "Edit" WHERE "assignmentId" = turn.id),
          turn."createdAt") AS at
      FROM "Assignment" turn JOIN "Item" item ON item.id = turn."itemId"
      WHERE turn."userId" = ${userId} AND item."projectId" = ${projectId}
        AND turn.state NOT IN ('reserved', 'released') AND NOT (turn.kind IN ('revision', 'amendment') AND turn.state = 'skipped')
      ORDER BY turn."itemId", turn."createdAt" DESC, turn.id DESC
    ), page AS (
      SELECT * FROM latest ${olderThan(after)} ORDER BY at DESC, id DESC LIMIT ${PAGE_SIZE + 1}
    )
    SELECT page.id AS "assignmentId", page."itemId", page.key, page.kind::text, page.at,
      item.metadata, left(item.text, ${BEGINNING_LENGTH}::int) AS beginning,
      CASE WHEN page.state = 'leased' AND page."leadsNote" IS NOT NULL THEN 'sent_back' ELSE page.state::text END AS state,
      page."skipReason", page.unsuitable,
      (SELECT count(*)::int FROM "Episode" episode
         LEFT JOIN "Annotation" work ON work."episodeId" = episode.id AND work."assignmentId" = page.id
       WHERE episode."itemId" = page."itemId" AND page.unsuitable IS NULL AND work.rejection IS NULL
         AND (work."episodeId" IS NOT NULL
           OR COALESCE(page.planted->'verified' ? episode.id, episode."draftRunId" = page."draftRunId"))) AS chains,
      (SELECT COALESCE(sum(work."activeMs"), 0)::float8
       FROM "Annotation" work JOIN "Assignment" turn ON turn.id = work."assignmentId"
       WHERE turn."itemId" = page."itemId" AND turn."userId" = ${userId}) AS "activeMs",
      NOT EXISTS (SELECT 1 FROM "Sighting" WHERE "itemId" = page."itemId" AND "userId" = ${userId})
        AND (page.planted IS NOT NULL OR EXISTS (
          SELECT 1 FROM "Slot"
          WHERE "itemId" = page."itemId" AND "freeAt" <= now() AND COALESCE("forUserId", ${userId}) = ${userId})) AS "isFree"
    FROM page JOIN "Item" item ON item.id = page."itemId" ORDER BY page.at DESC, page.id DESC`;
}

function actionOn({ state, isFree }: Turn, mayReopen: boolean): WorkRow["action"] {
  if (state === "leased" || state === "sent_back") return "continue";
  if (state === "submitted") return mayReopen ? "reopen" : null;
  return isFree ? "take_back" : null;
}

/** One row an item, the one last worked on first. A revision that was discarded leaves the row as it was. */
export async function listMyWork(
  actor: Actor,
  projectId: string,
  { after }: z.infer<typeof workQuerySchema>,
): Promise<WorkPage> {
  const { project, role } = await authorize(actor, projectId, "annotate");
  const found = await findTurns(projectId, actor.id, after);
  const turns = found.slice(0, PAGE_SIZE);
  const submitted = turns.filter(({ state }) => state === "submitted").map(({ itemId }) => itemId);
  const builtOnByItem = await whoBuiltOnEach(db(), submitted, actor.id);

  const { protocol, settings } = protocolOf(project);
  const revisesOthers = protocol.procedure.isAdjudicated && may(role, "reviseOthers");

  const rows = turns.map((turn): WorkRow => {
    const { isFree, at, metadata, beginning, ...shown } = turn;
    const builtOn = builtOnByItem.get(turn.itemId) ?? null;
    return {
      ...shown,
      key: shownKey(project, { id: turn.itemId, key: turn.key }),
      about: beginning ?? protocol.brief(metadata, settings)[0]?.text ?? null,
      kind: shownKind(turn.kind),
      at: at.toISOString(),
      builtOn,
      action: actionOn(turn, builtOn === null || revisesOthers),
    };
  });
  const last = found.length > PAGE_SIZE ? turns.at(-1) : undefined;
  return { rows, next: last ? `${last.at.getTime()}_${last.assignmentId}` : null };
}

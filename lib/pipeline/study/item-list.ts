import { z } from "zod";
import { db, Prisma } from "@/lib/platform/database/client";
import { textSchema } from "@/lib/protocols/text-schema";
import type { Actor } from "@/lib/team/access";
import { authorizeStudy } from "./access";
import { type ItemProgress, PROGRESS, PROGRESS_OF_ITEM } from "./item-progress";

const PAGE_SIZE = 50;
const OPENING_LENGTH = 200;

export const studyItemQuerySchema = z.object({
  q: textSchema(200).optional().describe("Words in an id or a text."),
  progress: z.enum(PROGRESS).optional(),
  after: z
    .string()
    .max(1000)
    .regex(/^[^\0]*$/)
    .optional()
    .describe("The `next` of the page before."),
});

export interface StudyItemRow {
  id: string;
  key: string;
  progress: ItemProgress;
  /** How a text begins. */
  opening: string | null;
  /** Why a video does not play. */
  failure: string | null;
  hasAuthor: boolean;
  filled: number;
  places: number;
}

export interface StudyItemPage {
  items: StudyItemRow[];
  /** How many match, on all pages. */
  total: number;
  next: string | null;
}

export async function listStudyItems(
  actor: Actor,
  projectId: string,
  { q, progress, after = "" }: z.infer<typeof studyItemQuerySchema>,
): Promise<StudyItemPage> {
  await authorizeStudy(actor, projectId, "seeAllItems");
  const matches = Prisma.sql`item."projectId" = ${projectId}
    ${q ? Prisma.sql`AND strpos(lower(concat_ws(' ', item.key, item.text)), lower(${q})) > 0` : Prisma.empty}
    ${progress ? Prisma.sql`AND ${PROGRESS_OF_ITEM} = ${progress}` : Prisma.empty}`;
  const rows = await db().$queryRaw<StudyItemRow[]>`
    SELECT item.id, item.key, item.failure, left(item.text, ${OPENING_LENGTH}::int) AS opening,
      ${PROGRESS_OF_ITEM} AS progress, slots.filled, slots.places,
      EXISTS (
        SELECT 1 FROM "Assignment"
        WHERE "itemId" = item.id AND kind = 'own' AND state = 'submitted' AND NOT "isSetAside") AS "hasAuthor"
    FROM (SELECT * FROM "Item" item WHERE ${matches} AND item.key > ${after}
          ORDER BY item.key LIMIT ${PAGE_SIZE + 1}) item
      CROSS JOIN LATERAL (
        SELECT (count(*) - count("freeAt"))::int AS filled, count(*)::int AS places
        FROM "Slot" WHERE "itemId" = item.id) slots
    ORDER BY item.key`;
  const [all] = await db().$queryRaw<{ count: number }[]>`
    SELECT count(*)::int AS count FROM "Item" item WHERE ${matches}`;
  const items = rows.slice(0, PAGE_SIZE);
  return {
    items,
    total: all?.count ?? 0,
    next: rows.length > PAGE_SIZE ? (items.at(-1)?.key ?? null) : null,
  };
}

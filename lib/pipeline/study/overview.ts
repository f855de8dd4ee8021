import { db } from "@/lib/platform/database/client";
import type { Gap } from "@/lib/protocols/study";
import { type Actor } from "@/lib/team/access";
import { countOwnQueue, type OwnQueue } from "../annotation/own-queue";
import { workflowOf } from "../assignment/workflow";
import { authorizeStudy } from "./access";
import { type ItemProgress, PROGRESS, PROGRESS_OF_ITEM } from "./item-progress";
import { loadStudy } from "./load";

export interface StudyOverview extends OwnQueue {
  items: number;
  progress: Record<ItemProgress, number>;
  /** Places on the items that are open to raters. */
  places: { filled: number; all: number };
  peoplePerItem: number;
  /** Items that their author has answered on. */
  withAuthor: number;
  raters: number;
}

async function countProgress(projectId: string): Promise<StudyOverview["progress"]> {
  const rows = await db().$queryRaw<{ progress: ItemProgress; count: number }[]>`
    SELECT ${PROGRESS_OF_ITEM} AS progress, count(*)::int AS count
    FROM "Item" item WHERE item."projectId" = ${projectId} GROUP BY 1`;
  const counts = PROGRESS.map((name) => [name, rows.find(({ progress }) => progress === name)?.count ?? 0]);
  return Object.fromEntries(counts) as StudyOverview["progress"];
}

export async function getStudyOverview(actor: Actor, projectId: string): Promise<StudyOverview> {
  const { project } = await authorizeStudy(actor, projectId, "view");
  const progress = await countProgress(projectId);
  const slots = await db().slot.count({ where: { projectId }, select: { _all: true, freeAt: true } });
  const handedIn = { item: { projectId }, state: "submitted", isSetAside: false } as const;
  return {
    items: Object.values(progress).reduce((sum, count) => sum + count, 0),
    progress,
    places: { filled: slots._all - slots.freeAt, all: slots._all },
    peoplePerItem: workflowOf(project).annotators,
    withAuthor: await db().assignment.count({ where: { ...handedIn, kind: "own" } }),
    raters: await db().rater.count({
      where: { projectId, user: { assignments: { some: { ...handedIn, kind: { not: "own" } } } } },
    }),
    ...(await countOwnQueue({ projectId, userId: actor.id })),
  };
}

/** What the project's items lack, by its protocol's reckoning. */
export async function listGaps(actor: Actor, projectId: string): Promise<Gap[]> {
  const { project, study } = await authorizeStudy(actor, projectId, "seeAllItems");
  if (!study.gaps) return [];
  return study.gaps(await loadStudy(project, { withoutInquiries: true }));
}

import { db } from "@/lib/platform/database/client";
import type { Gap } from "@/lib/protocols/study";
import { type Actor } from "@/lib/team/access";
import { turnsFromQueue } from "../annotation/claim";
import { countToTakeBack } from "../annotation/empty-queue";
import { countClaimableItems } from "../annotation/slots";
import { workflowOf } from "../assignment/workflow";
import { authorizeStudy } from "./access";
import { type ItemProgress, PROGRESS, PROGRESS_OF_ITEM } from "./item-progress";
import { loadStudy } from "./load";

export interface StudyOverview {
  items: number;
  progress: Record<ItemProgress, number>;
  /** Places on the items that are open to raters. */
  places: { filled: number; all: number };
  peoplePerItem: number;
  /** Items that their author has answered on. */
  withAuthor: number;
  raters: number;
  /** Items that this person could rate now, one that they have begun included. */
  claimable: number;
  /** Items that they skipped or let lapse, and that nobody else has now. */
  toTakeBack: number;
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
  const asker = { projectId, userId: actor.id };
  const progress = await countProgress(projectId);
  const slots = await db().slot.count({ where: { projectId }, select: { _all: true, freeAt: true } });
  const inHand = await db().assignment.count({ where: turnsFromQueue(asker, "leased") });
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
    claimable: inHand + (await countClaimableItems(db(), asker)),
    toTakeBack: await countToTakeBack(asker),
  };
}

/** What the project's items lack, by its protocol's reckoning. */
export async function listGaps(actor: Actor, projectId: string): Promise<Gap[]> {
  const { project, study } = await authorizeStudy(actor, projectId, "seeAllItems");
  if (!study.gaps) return [];
  return study.gaps(await loadStudy(project, { withoutInquiries: true }));
}

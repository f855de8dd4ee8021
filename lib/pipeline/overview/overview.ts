import { db } from "@/lib/platform/database/client";
import { type Actor, authorize, may } from "@/lib/team/access";
import { turnsFromQueue } from "../annotation/claim";
import { countToTakeBack } from "../annotation/empty-queue";
import { countClaimableItems } from "../annotation/slots";
import { countPairs, countToValidate, type PairCounts } from "../qa/validation";
import { countReviews } from "../review/queue";
import { latestRun, type RunView } from "../runs/runs";
import { type ItemStage, itemStageSchema, STAGE_OF_ITEM } from "./stages";

/** The count at each stage of a project. */
export interface Overview {
  items: number;
  stages: Record<ItemStage, number>;
  /** Chains, as are `verified`. */
  drafts: number;
  verified: number;
  qa: PairCounts;
  /** Clips that this person could annotate now, one that they have begun included. */
  claimable: number;
  /** Clips that they skipped or let lapse, and that nobody else has now. The queue does not offer those again. */
  toTakeBack: number;
  /** Pending pairs that this person may validate. */
  toValidate: number;
  /** Clips in the review queue; for leads only. */
  toReview: number;
  /** The latest drafting run; for leads only. */
  drafting: RunView | null;
}

async function countStages(projectId: string): Promise<Record<ItemStage, number>> {
  const rows = await db().$queryRaw<{ stage: ItemStage; count: number }[]>`
    SELECT ${STAGE_OF_ITEM} AS stage, count(*)::int AS count
    FROM "Item" item WHERE item."projectId" = ${projectId} GROUP BY 1`;
  const counts = itemStageSchema.options.map((stage) => [
    stage,
    rows.find((row) => row.stage === stage)?.count ?? 0,
  ]);
  return Object.fromEntries(counts) as Record<ItemStage, number>;
}

export async function getOverview(actor: Actor, projectId: string): Promise<Overview> {
  const { project, role } = await authorize(actor, projectId, "view");
  const asker = { projectId, userId: actor.id };
  const inHand = await db().assignment.count({ where: turnsFromQueue(asker, "leased") });
  const stages = await countStages(projectId);
  const chains = await db().episode.count({
    where: { projectId, current: true },
    select: { draftRunId: true, resolutionId: true },
  });
  return {
    items: Object.values(stages).reduce((sum, count) => sum + count, 0),
    stages,
    drafts: chains.draftRunId,
    verified: chains.resolutionId,
    qa: await countPairs(projectId),
    claimable: inHand + (await countClaimableItems(db(), asker)),
    toTakeBack: await countToTakeBack(asker),
    toValidate: await countToValidate(project, actor.id),
    toReview: may(role, "review") ? await countReviews(projectId, "open") : 0,
    drafting: may(role, "draft") ? ((await latestRun(projectId, "draft")) ?? null) : null,
  };
}

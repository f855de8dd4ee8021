import { db, type Prisma } from "@/lib/platform/database/client";
import { type Actor, authorize, may } from "@/lib/team/access";
import { countPairs, type PairCounts } from "../qa/validation";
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

/** A clip that was only fetched ahead for someone was never theirs. */
function turnsOf(userId: string): Prisma.AssignmentWhereInput {
  return { userId, state: { notIn: ["reserved", "released"] } };
}

function countClaimable(projectId: string, userId: string): Promise<number> {
  const held = { assignment: { userId, state: "leased" as const } };
  const free = {
    freeAt: { lte: new Date() },
    item: { state: "ready" as const, assignments: { none: turnsOf(userId) } },
  };
  return db().slot.count({ where: { projectId, OR: [held, free] } });
}

function countToTakeBack(projectId: string, userId: string): Promise<number> {
  const left: Prisma.AssignmentWhereInput = { userId, kind: "normal", state: { in: ["skipped", "expired"] } };
  return db().slot.count({
    where: { projectId, freeAt: { lte: new Date() }, item: { state: "ready", assignments: { some: left } } },
  });
}

export async function getOverview(actor: Actor, projectId: string): Promise<Overview> {
  const { role } = await authorize(actor, projectId, "view");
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
    claimable: await countClaimable(projectId, actor.id),
    toTakeBack: await countToTakeBack(projectId, actor.id),
    drafting: may(role, "draft") ? ((await latestRun(projectId, "draft")) ?? null) : null,
  };
}

import { type Actor, authorize, may } from "@/lib/team/access";
import { countOwnQueue, type OwnQueue } from "../annotation/own-queue";
import { countToValidate } from "../qa/queue";
import { type PairCounts, pairCountsIn } from "../qa/validation";
import { latestRun, type RunView } from "../runs/runs";
import { readTallies } from "../tallies";
import { type ItemStage, itemStageSchema } from "./stages";

/** The count at each stage of a project. */
export interface Overview extends OwnQueue {
  items: number;
  stages: Record<ItemStage, number>;
  /** Chains, as are `verified`. */
  drafts: number;
  verified: number;
  qa: PairCounts;
  /** Pending pairs that this person may validate, up to `MANY`. */
  toValidate: number;
  /** Clips in the review queue; for leads only. */
  toReview: number;
  /** The latest drafting run; for leads only. */
  drafting: RunView | null;
}

export async function getOverview(actor: Actor, projectId: string): Promise<Overview> {
  const { project, role } = await authorize(actor, projectId, "view");
  const tally = await readTallies(projectId);
  const stages = itemStageSchema.options.map((stage) => [stage, tally(`items.${stage}`)] as const);
  return {
    items: stages.reduce((sum, [, count]) => sum + count, 0),
    stages: Object.fromEntries(stages) as Overview["stages"],
    drafts: tally("episodes.drafted"),
    verified: tally("episodes.verified"),
    qa: pairCountsIn(tally),
    ...(await countOwnQueue({ projectId, userId: actor.id })),
    toValidate: await countToValidate(project, actor.id),
    toReview: may(role, "review") ? tally("reviews.open") : 0,
    drafting: may(role, "draft") ? ((await latestRun(projectId, "draft")) ?? null) : null,
  };
}

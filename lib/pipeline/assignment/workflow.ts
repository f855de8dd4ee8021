import { createHash } from "node:crypto";
import { z } from "zod";
import type { Project } from "@/lib/platform/database/generated/client";

const shareSchema = z.number().min(0).max(1);

const MAX_ANNOTATORS = 20;

/** How a project's work is shared out and checked. */
export const workflowSchema = z.strictObject({
  annotators: z.int().min(1).max(MAX_ANNOTATORS).describe("People on each shared clip."),
  sharedShare: shareSchema.describe("The share of clips that get that many. The rest get one."),
  extrasMeasureOnly: z.boolean().describe("Whether all but the first count for agreement alone."),
  blindShare: shareSchema.describe("The share of assignments that show no draft."),
  checkShare: shareSchema.describe("The share of annotators' assignments that are checks."),
  practiceClips: z.int().min(0).max(50).describe("How many practice clips a new annotator gets first."),
  reviewShare: shareSchema.describe("The share of clips that a lead looks at even where nobody differs."),
  validateOwn: z.boolean().describe("Whether people may validate the pairs of clips that they annotated."),
  attentionChecks: z.boolean().describe("Whether a text study mixes instructed items among its scales."),
});

export type Workflow = z.infer<typeof workflowSchema>;

const DEFAULT_WORKFLOW: Workflow = {
  annotators: 1,
  sharedShare: 1,
  extrasMeasureOnly: false,
  blindShare: 0,
  checkShare: 0,
  practiceClips: 0,
  reviewShare: 0,
  validateOwn: false,
  attentionChecks: true,
};

const storedSchema = workflowSchema.partial();

export function workflowOf({ workflow }: Pick<Project, "workflow">): Workflow {
  return { ...DEFAULT_WORKFLOW, ...storedSchema.parse(workflow) };
}

/** Shared clips are spread evenly along the queue, so the share holds however far the work has come. */
export function peopleFor(ordinal: number, { annotators, sharedShare }: Workflow): number {
  const sharedAmong = (count: number): number => Math.round(count * sharedShare);
  return sharedAmong(ordinal + 1) > sharedAmong(ordinal) ? annotators : 1;
}

/** From 0 up to 1, the same for the same words. */
function lot(...words: string[]): number {
  return createHash("sha256").update(words.join(" ")).digest().readUInt32BE() / 2 ** 32;
}

export function isSampledForReview(itemId: string, { reviewShare }: Workflow): boolean {
  return lot("review", itemId) < reviewShare;
}

/** Half of the blind share falls on whole clips, so that there are pairs of blind people to measure agreement on. */
export function isBlind(itemId: string, userId: string, { blindShare }: Workflow): boolean {
  const half = blindShare / 2;
  return lot("blind", itemId) < half || lot("blind", itemId, userId) < half / (1 - half);
}

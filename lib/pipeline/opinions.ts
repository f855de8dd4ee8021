import { db, type Prisma } from "@/lib/platform/database/client";
import { fromJson } from "@/lib/platform/database/json";
import type { SubmittedAnswers } from "@/lib/protocols/submitted";

/** Review, agreement and releases all read through this, so that no check or practice reaches them. */
export const REAL_WORK = { kind: { notIn: ["check", "practice"] } } satisfies Prisma.AssignmentWhereInput;

/** What one person said about one item, on their own. */
export interface Opinion {
  userId: string;
  itemId: string;
  blind: boolean;
  /** The drafts that were on offer, of which a blind annotator saw only whose episodes they are, and when. */
  draftRunId: string | null;
  submittedAt: Date;
  /** An added episode that a lead merged into another has that one's id. */
  answers: SubmittedAnswers;
}

export interface OpinionFilter {
  withoutPilot?: boolean;
  /** Leaves out work done under an older version of the guidelines. */
  guidelinesFrom?: number;
}

/** Answers as they stood before review: each person's last independent submission on each item. No role check. */
export async function loadOpinions(projectId: string, filter: OpinionFilter = {}): Promise<Opinion[]> {
  const item = { projectId, isPilot: filter.withoutPilot ? false : undefined };
  const submissions = await db().submission.findMany({
    where: { independent: true, assignment: { ...REAL_WORK, item } },
    include: {
      assignment: {
        select: { userId: true, itemId: true, blind: true, draftRunId: true, guidelinesVersion: true },
      },
    },
    orderBy: [{ createdAt: "asc" }, { id: "asc" }],
  });
  const merged = await db().episode.findMany({ where: { projectId, mergedIntoId: { not: null } } });
  const mergedInto = new Map(merged.map(({ id, mergedIntoId }) => [id, mergedIntoId]));
  const latest = new Map(
    submissions.map((each) => [`${each.assignment.itemId} ${each.assignment.userId}`, each]),
  );

  return Array.from(latest.values())
    .filter(({ assignment }) => (assignment.guidelinesVersion ?? 0) >= (filter.guidelinesFrom ?? 0))
    .map(({ assignment: { guidelinesVersion, ...turn }, answers: stored, createdAt }) => {
      const answers = fromJson<SubmittedAnswers>(stored);
      const episodes = answers.episodes.map((each) => ({ ...each, id: mergedInto.get(each.id) ?? each.id }));
      return { ...turn, submittedAt: createdAt, answers: { ...answers, episodes } };
    });
}

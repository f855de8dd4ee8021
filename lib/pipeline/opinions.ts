import { db, type Prisma } from "@/lib/platform/database/client";
import type { Assignment, Episode, Project, Submission } from "@/lib/platform/database/generated/client";
import type { SubmittedAnswers } from "@/lib/protocols/submitted";
import { readAnswers } from "./variant/stored";

const PAGE_SIZE = 200;
const OLDEST_FIRST: Prisma.SubmissionOrderByWithRelationInput[] = [{ createdAt: "asc" }, { id: "asc" }];

/** Review, agreement and releases all read through this, so that no check, practice or record set aside reaches them. */
export const REAL_WORK = {
  kind: { notIn: ["check", "practice"] },
  isSetAside: false,
} satisfies Prisma.AssignmentWhereInput;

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

type Turn = Pick<Assignment, "userId" | "itemId" | "blind" | "draftRunId" | "guidelinesVersion"> & {
  submission: Submission;
};

/** Answers as they stood before review: each person's last independent submission on each item. `turns` oldest first. */
export function asOpinions(
  project: Project,
  turns: readonly Turn[],
  episodes: readonly Pick<Episode, "id" | "mergedIntoId">[],
  guidelinesFrom = 0,
): Opinion[] {
  const mergedInto = new Map(episodes.map(({ id, mergedIntoId }) => [id, mergedIntoId]));
  const independent = turns.filter(({ submission }) => submission.independent);
  return Array.from(new Map(independent.map((turn) => [`${turn.itemId} ${turn.userId}`, turn])).values())
    .filter(({ guidelinesVersion }) => (guidelinesVersion ?? 0) >= guidelinesFrom)
    .map(({ userId, itemId, blind, draftRunId, submission }) => {
      const given = readAnswers(project, submission.answers);
      const merged = given.episodes.map((each) => ({ ...each, id: mergedInto.get(each.id) ?? each.id }));
      const answers = { ...given, episodes: merged };
      return { userId, itemId, blind, draftRunId, submittedAt: submission.createdAt, answers };
    });
}

/** No role check: callers authorize. It reads a page at a time, so that other requests get their turn. */
export async function loadOpinions(projectId: string, filter: OpinionFilter = {}): Promise<Opinion[]> {
  const item = { projectId, isPilot: filter.withoutPilot ? false : undefined };
  const all = await db().submission.findMany({
    where: { independent: true, assignment: { ...REAL_WORK, item, NOT: { kind: "own" } } },
    select: { id: true },
    orderBy: OLDEST_FIRST,
  });
  const turns: Turn[] = [];
  for (let from = 0; from < all.length; from += PAGE_SIZE) {
    const page = await db().submission.findMany({
      where: { id: { in: all.slice(from, from + PAGE_SIZE).map(({ id }) => id) } },
      include: {
        assignment: {
          select: { userId: true, itemId: true, blind: true, draftRunId: true, guidelinesVersion: true },
        },
      },
      orderBy: OLDEST_FIRST,
    });
    turns.push(...page.map(({ assignment, ...submission }) => ({ ...assignment, submission })));
  }
  const merged = await db().episode.findMany({ where: { projectId, mergedIntoId: { not: null } } });
  const project = await db().project.findUniqueOrThrow({ where: { id: projectId } });
  return asOpinions(project, turns, merged, filter.guidelinesFrom);
}

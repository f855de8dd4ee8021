import { db, type Prisma } from "@/lib/platform/database/client";
import type { Project } from "@/lib/platform/database/generated/client";
import { studyOf } from "@/lib/protocols/studies";
import type { Erased } from "@/lib/protocols/study";
import { protocolOf } from "../projects";

/** What ties data to one guest. It is read before anything is erased. */
export interface Holdings extends Erased {
  userId: string;
  /** All that they or their texts go by. */
  names: string[];
  /** Releases that hold their data, among those not withdrawn yet. */
  releases: Prisma.ReleaseWhereInput;
}

export function writtenBy(userId: string): Prisma.ItemWhereInput {
  return { assignments: { some: { userId, kind: "own" } } };
}

/** The items on which models' answers can hold something of theirs. */
export function toldToModels(project: Project, userId: string): Prisma.ItemWhereInput {
  const { inquiries = [] } = studyOf(protocolOf(project).protocol);
  if (inquiries.every(({ quotesNoRecord }) => quotesNoRecord)) return writtenBy(userId);
  return {
    OR: [
      writtenBy(userId),
      { assignments: { some: { userId, kind: { not: "practice" }, submission: { isNot: null } } } },
    ],
  };
}

export async function holdingsOf(projectId: string, userId: string): Promise<Holdings> {
  const { key: rater } = await db().rater.findUniqueOrThrow({
    where: { projectId_userId: { projectId, userId } },
  });
  const participations = await db().participation.findMany({ where: { userId } });
  const own = await db().assignment.findMany({
    where: { userId, kind: "own" },
    select: { item: true, submission: { select: { createdAt: true } } },
  });
  const names = [
    rater,
    ...own.map(({ item }) => item.key),
    ...participations.flatMap(({ prolificId, prolificSessionId, reference }) => [
      prolificId,
      prolificSessionId,
      reference,
    ]),
  ].filter((name) => name !== null);

  // A text is in releases even where its author's record is set aside. One that came by a link is, once that record is in.
  const exportedSince = own.flatMap(({ item, submission }) => {
    const through = participations.find(({ itemId }) => itemId === item.id);
    if (!through) return [item.createdAt];
    return submission && !through.isTrial ? [submission.createdAt] : [];
  });
  const withTheirText = exportedSince.map((since) => ({ createdAt: { gte: since } }));
  return {
    userId,
    rater,
    items: own.map(({ item }) => item.key),
    names,
    releases: {
      projectId,
      withdrawnAt: null,
      OR: [{ pseudonyms: { path: [userId], equals: rater } }, ...withTheirText],
    },
  };
}

import { randomUUID } from "node:crypto";
import { Prisma, type Transaction } from "@/lib/platform/database/client";
import type { Assignment, Item } from "@/lib/platform/database/generated/client";
import { toJson } from "@/lib/platform/database/json";
import { standingAnswers } from "../review/standing";
import { createAssignment } from "./assignment";

/** A new turn for the same person, which starts from the answers that they submitted. */
export async function copyAssignment(
  tx: Transaction,
  item: Item,
  from: Assignment,
  terms: Pick<Prisma.AssignmentUncheckedCreateInput, "kind" | "leadsNote">,
): Promise<Assignment> {
  const { id: basedOnId } = await tx.submission.findUniqueOrThrow({ where: { assignmentId: from.id } });
  // Once they are verified, their fixes to the subtitles are in the item's own tracks.
  const subtitles =
    basedOnId === item.submissionId ? {} : { trackIds: from.trackIds, trackFixes: from.trackFixes ?? [] };
  const { userId, blind, unsuitable, isSetAside } = from;
  const copy = await createAssignment(tx, item, {
    userId,
    blind,
    unsuitable,
    isSetAside,
    basedOnId,
    roster: from.roster ?? undefined,
    ...subtitles,
    ...terms,
  });
  const assignmentId = copy.id;
  const annotations = await tx.annotation.findMany({ where: { assignmentId: from.id } });
  const verdicts = await tx.verdict.findMany({ where: { assignmentId: from.id } });
  await tx.annotation.createMany({
    data: annotations.map((each) => ({ ...each, assignmentId, evidence: each.evidence ?? {}, activeMs: 0 })),
  });
  await tx.verdict.createMany({
    data: verdicts.map((verdict) => ({ ...verdict, assignmentId, value: verdict.value ?? Prisma.DbNull })),
  });
  return copy;
}

/** A lead's turn, which starts from whatever is verified on the item, whoever gave it. */
export async function copyStanding(tx: Transaction, item: Item, userId: string): Promise<Assignment> {
  const { episodes, roster, unsuitable } = await standingAnswers(tx, item);
  const copy = await createAssignment(tx, item, {
    userId,
    kind: "revision",
    basedOnId: item.submissionId,
    basedOnVerification: item.verification,
    roster: toJson(roster),
    unsuitable,
  });
  const assignmentId = copy.id;
  await tx.annotation.createMany({
    data: episodes.map(({ id: episodeId, rejection, evidence }) => {
      return { assignmentId, episodeId, rejection, evidence: toJson(evidence), anchorPlayed: true };
    }),
  });
  await tx.verdict.createMany({
    data: episodes.flatMap(({ id: episodeId, verdicts }) =>
      Object.entries(verdicts).map(([field, verdict]) => {
        const value = verdict && "value" in verdict ? toJson(verdict.value) : Prisma.DbNull;
        return { assignmentId, episodeId, field, kind: verdict?.kind, value, version: randomUUID() };
      }),
    ),
  });
  return copy;
}

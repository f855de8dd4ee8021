import { z } from "zod";
import { quoted } from "@/lib/formats/problem";
import { db } from "@/lib/platform/database/client";
import { ExpectedError } from "@/lib/platform/errors";
import { textSchema } from "@/lib/protocols/text-schema";
import { readCode } from "../participants/codes";
import { readProlificId } from "../participants/prolific";

export const erasureSchema = z.object({
  who: textSchema(300).describe(
    "A Prolific id, a rater id, a participant's reference or own completion code, or the id of the item that they wrote.",
  ),
});

async function participantsNamed(projectId: string, who: string): Promise<string[]> {
  const prolificId = readProlificId(who);
  const code = readCode(who);
  const found = await db().participation.findMany({
    where: {
      link: { projectId },
      OR: [{ reference: code }, { completionCode: code }, ...(prolificId ? [{ prolificId }] : [])],
    },
    select: { userId: true },
  });
  return found.map(({ userId }) => userId);
}

async function usersNamed(projectId: string, who: string): Promise<Set<string>> {
  const raters = await db().rater.findMany({
    where: { projectId, key: { in: [who, readProlificId(who) ?? who] } },
  });
  const named = new Set([
    ...raters.map(({ userId }) => userId),
    ...(await participantsNamed(projectId, who)),
  ]);
  if (named.size > 0) return named;
  const authors = await db().assignment.findMany({ where: { kind: "own", item: { projectId, key: who } } });
  return new Set(authors.map(({ userId }) => userId));
}

/** The user id of the one rater without an account whom `who` names. */
export async function findGuest(projectId: string, who: string): Promise<string | undefined> {
  if ((await db().studyLink.count({ where: { projectId, completionCode: who } })) > 0) {
    const advice = "Give their Prolific id or their reference.";
    throw new ExpectedError(
      "invalid",
      `${quoted(who)} is the completion code of everyone on a link. ${advice}`,
    );
  }
  const [userId, ...others] = await usersNamed(projectId, who);
  if (userId === undefined) return undefined;
  if (others.length > 0) {
    const advice = "Give a participant's reference, which is theirs alone.";
    throw new ExpectedError("conflict", `${quoted(who)} names ${others.length + 1} raters. ${advice}`);
  }
  if ((await db().user.count({ where: { id: userId, isGuest: true } })) === 0) {
    throw new ExpectedError(
      "conflict",
      `${quoted(who)} has an account. Only a rater without one can be erased.`,
    );
  }
  return userId;
}

import { createHmac } from "node:crypto";
import { config } from "@/lib/platform/config";
import { db, type Prisma, type Transaction } from "@/lib/platform/database/client";
import type { Participation } from "@/lib/platform/database/generated/client";
import { ExpectedError } from "@/lib/platform/errors";
import type { Actor } from "@/lib/team/access";
import { hashOf } from "@/lib/team/secrets";

/*
 * A pass is a participant's secret. It is for one participation, not for the person: whoever comes to the observers'
 * link under an author's Prolific id gets a pass that opens nothing of what the author wrote or answered.
 */

const WITH_LINK = { link: { include: { project: true } } } satisfies Prisma.ParticipationInclude;

export type Participant = Prisma.ParticipationGetPayload<{ include: typeof WITH_LINK }>;

export function passFor(participationId: string): string {
  const seal = createHmac("sha256", config.secret)
    .update(`participant ${participationId}`)
    .digest("base64url");
  return `${participationId}.${seal}`;
}

/** Comparing hashes, the time taken tells nothing of the seal. */
function idsIn(passes: readonly string[]): string[] {
  return passes.flatMap((pass) => {
    const [id = ""] = pass.split(".");
    return hashOf(pass) === hashOf(passFor(id)) ? [id] : [];
  });
}

/** The participations that these passes open. */
export async function participantsOf(passes: readonly string[]): Promise<Participant[]> {
  const ids = idsIn(passes);
  if (ids.length === 0) return [];
  return db().participation.findMany({
    where: { id: { in: ids }, link: { project: { archivedAt: null } } },
    include: WITH_LINK,
  });
}

export function noLongerOpen(): ExpectedError {
  return new ExpectedError(
    "not_found",
    "This is no longer open to you. Reload the page to see where you are.",
  );
}

export async function requireParticipant(
  passes: readonly string[],
  participationId: string,
): Promise<Participant> {
  const participant = (await participantsOf(passes)).find(({ id }) => id === participationId);
  if (!participant) throw noLongerOpen();
  return participant;
}

/** So that two tabs of one participant take turns. It comes before an item's lock. */
export async function lockParticipation(tx: Transaction, id: string): Promise<Participation> {
  await tx.$executeRaw`SELECT 1 FROM "Participation" WHERE id = ${id} FOR NO KEY UPDATE`;
  const found = await tx.participation.findUnique({ where: { id } });
  if (!found) throw noLongerOpen();
  return found;
}

/** The assignments that belong to a participation. */
export function workOf({
  userId,
  role,
}: Pick<Participation, "userId" | "role">): Prisma.AssignmentWhereInput {
  return { userId, kind: role === "author" ? "own" : { not: "own" } };
}

/** The participant whose assignment this is, if one of these passes is theirs and they are still at work. */
export async function holderAmong(
  passes: readonly string[],
  assignmentId: string,
): Promise<Actor | undefined> {
  const atWork = (await participantsOf(passes)).filter(
    ({ finishedAt, link }) => !finishedAt && link.state !== "closed",
  );
  if (atWork.length === 0) return undefined;
  const held = await db().assignment.findFirst({
    where: { id: assignmentId, OR: atWork.map(workOf) },
    select: { userId: true },
  });
  return held
    ? { id: held.userId, name: "Participant", isAdmin: false, onlyAssignment: assignmentId }
    : undefined;
}

import { db, type Prisma, type Transaction } from "@/lib/platform/database/client";
import { newTo, noteSighting, owedBy } from "../sightings";

/** A benchmark's clip. One that came with a QA file may be no item of the project. */
export interface ClipPlace {
  clipKey: string;
  itemId: string | null;
}

export interface Member {
  projectId: string;
  userId: string;
}

/** Items that this person has not seen, and is not due to annotate. */
export function freshTo(userId: string): Prisma.ItemWhereInput {
  return { ...newTo(userId), NOT: owedBy(userId) };
}

/** Whether a clip's reference is unknown to this person, as far as there is a record. */
export async function unseenBy(
  tx: Transaction,
  { projectId, userId }: Member,
  isLead: boolean,
): Promise<(clip: ClipPlace) => boolean> {
  const sightings = await tx.clipSighting.findMany({ where: { projectId, userId } });
  const items = await tx.item.findMany({ where: { projectId, ...freshTo(userId) }, select: { id: true } });
  const seen = new Set(sightings.map(({ clipKey }) => clipKey));
  const fresh = new Set(items.map(({ id }) => id));
  // A lead can read every reference, and only on the project's own clips does that leave a record.
  return ({ clipKey, itemId }) => !seen.has(clipKey) && (itemId === null ? !isLead : fresh.has(itemId));
}

/** Whether this person's own annotation of a clip, or answer to a question on it, is still to come. */
export async function clipsAwaiting(
  projectId: string,
  userId: string,
): Promise<(clip: ClipPlace) => boolean> {
  const owed = await db().item.findMany({ where: { projectId, ...owedBy(userId) }, select: { id: true } });
  const held = await db().baselineQuestion.findMany({
    where: { userId, answeredAt: null, baseline: { projectId } },
  });
  return ({ clipKey, itemId }) =>
    owed.some(({ id }) => id === itemId) || held.some((question) => question.clipKey === clipKey);
}

/** Call it before showing someone an answer on a benchmark's clip. They are never asked about it afterwards. */
export async function noteClipSighting(member: Member, { clipKey, itemId }: ClipPlace): Promise<void> {
  if (itemId) await noteSighting(itemId, member.userId);
  await db().clipSighting.createMany({ data: { ...member, clipKey }, skipDuplicates: true });
}

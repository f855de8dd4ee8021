import { setTimeout as sleep } from "node:timers/promises";
import { db, transaction, type Transaction } from "@/lib/platform/database/client";
import type { AssignmentState } from "@/lib/platform/database/generated/client";
import { ExpectedError } from "@/lib/platform/errors";
import { createAssignment } from "../annotation/assignment";
import { countClaimableItems, fillSlot, lockFreeSlot, vacateSlot } from "../annotation/slots";
import { lockItem } from "../items";
import { newTo } from "../sightings";
import { lockParticipation, type Participant, workOf } from "./passes";

/** A claim passes over an item that someone else is claiming. Where that leaves none, it tries again. */
const RETRY_MS = 25;
const MAX_TRIES = 200;

/** Enough to pass over a distressing text, and too few to read through a study. */
const MAX_SKIPS = 3;

/** Work whose lease ran out is still theirs to finish, and to be paid for. */
const UNFINISHED: readonly AssignmentState[] = ["leased", "expired"];

export interface Turn {
  /** How many records they have handed in. */
  done: number;
  /** Undefined once they have done enough, or where nothing is left for them. */
  assignmentId?: string;
  maySkip: boolean;
}

/** A trial takes no item's place from a real observer. */
async function takeForTrial(tx: Transaction, { userId, link }: Participant): Promise<string | undefined> {
  const item = await tx.item.findFirst({
    where: { projectId: link.projectId, openedAt: { not: null }, ...newTo(userId) },
  });
  return item ? (await createAssignment(tx, item, { userId, kind: "practice" })).id : undefined;
}

async function takeNew(tx: Transaction, { userId, link }: Participant): Promise<string | undefined> {
  const slot = await lockFreeSlot(tx, { projectId: link.projectId, userId }, "claim");
  if (!slot) return undefined;
  const assignment = await createAssignment(tx, slot.item, { userId });
  await fillSlot(tx, slot, assignment);
  return assignment.id;
}

/** What they have done, and what they are on. One query, so that a submission cannot fall between the two. */
async function standingOf(tx: Transaction, participant: Participant): Promise<Turn> {
  const { lostRecords } = await lockParticipation(tx, participant.id);
  const work = await tx.assignment.findMany({
    where: workOf(participant),
    select: { id: true, state: true },
  });
  return {
    done: lostRecords + work.filter(({ state }) => state === "submitted").length,
    assignmentId: work.find(({ state }) => UNFINISHED.includes(state))?.id,
    maySkip: work.filter(({ state }) => state === "skipped").length < MAX_SKIPS,
  };
}

/** The item that an observer is on, or else their next. An author never gets their own, since they have had it. */
export async function nextTurn(participant: Participant): Promise<Turn> {
  const { userId, isTrial, link } = participant;
  for (let tries = 0; tries < MAX_TRIES; tries++) {
    const turn = await transaction(async (tx) => {
      const standing = await standingOf(tx, participant);
      if (standing.assignmentId || standing.done >= link.itemsEach) return standing;
      return { ...standing, assignmentId: await (isTrial ? takeForTrial : takeNew)(tx, participant) };
    });
    if (turn.assignmentId || turn.done >= link.itemsEach || isTrial) return turn;
    if ((await countClaimableItems(db(), { projectId: link.projectId, userId })) === 0) return turn;
    await sleep(RETRY_MS * (0.5 + Math.random()));
  }
  throw new ExpectedError("unavailable", "The study is busy. Try again in a moment.");
}

/** Gives the item that an observer is on back, for others. Where they are on another by now, it does nothing. */
export function skipTurn(participant: Participant, assignmentId: string): Promise<void> {
  return transaction(async (tx) => {
    const standing = await standingOf(tx, participant);
    if (standing.assignmentId !== assignmentId) return;
    if (participant.role === "author")
      throw new ExpectedError("conflict", "What you wrote yourself cannot be skipped.");
    if (!standing.maySkip)
      throw new ExpectedError("conflict", `You have skipped ${MAX_SKIPS}, which is the most.`);
    await lockItem(tx, (await tx.assignment.findUniqueOrThrow({ where: { id: assignmentId } })).itemId);
    const { count } = await tx.assignment.updateMany({
      where: { id: assignmentId, state: { in: [...UNFINISHED] } },
      data: { state: "skipped", skipReason: "The participant would rather not rate it." },
    });
    if (count > 0) await vacateSlot(tx, assignmentId);
  });
}

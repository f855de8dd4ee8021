import { setTimeout as sleep } from "node:timers/promises";
import { db, type Prisma, transaction, type Transaction } from "@/lib/platform/database/client";
import type { Assignment, Project, Role } from "@/lib/platform/database/generated/client";
import { ExpectedError } from "@/lib/platform/errors";
import { type Actor, authorize, may } from "@/lib/team/access";
import { isBlind, workflowOf } from "../assignment/workflow";
import type { ClipView } from "../clip";
import { lockItem } from "../items";
import { shownKey } from "../procedure";
import {
  type AnyAssignment,
  type AssignmentView,
  authorizeAssignment,
  createAssignment,
  getAssignment,
  leaseEnd,
} from "./assignment";
import { createCheck } from "./checks";
import { type EmptyQueue, whyEmpty } from "./empty-queue";
import type { ShownItem } from "./shown-item";
import {
  type Asker,
  countClaimableItems,
  fillSlot,
  lockFreeSlot,
  type Purpose,
  release,
  takeUp,
} from "./slots";

export type { EmptyQueue };
export type Claim<Shown extends ShownItem = ClipView> =
  | { assignment: AssignmentView<Shown> }
  | { assignment: null; why: EmptyQueue };

/** A claim passes over an item that someone else is claiming. Where that leaves none, it tries again. */
const RETRY_MS = 25;
const MAX_TRIES = 200;

interface Claimant extends Asker {
  project: Project;
  role: Role;
}

async function claimantOf(actor: Actor, projectId: string): Promise<Claimant> {
  return { projectId, userId: actor.id, ...(await authorize(actor, projectId, "annotate")) };
}

/** Runs `work` alone for this person, so that two tabs that ask at once get the same clip. */
function inTurn<T>({ userId }: Asker, work: (tx: Transaction) => Promise<T>): Promise<T> {
  return transaction(async (tx) => {
    await tx.$executeRaw`SELECT 1 FROM "User" WHERE id = ${userId} FOR NO KEY UPDATE`;
    return work(tx);
  });
}

/** Turns that came from the queue, which a change to submitted answers does not. */
export function turnsFromQueue(
  { projectId, userId }: Asker,
  state: "leased" | "reserved",
): Prisma.AssignmentWhereInput {
  return { userId, state, item: { projectId }, kind: { in: ["normal", "check", "practice"] } };
}

function held(tx: Transaction, asker: Asker, state: "leased" | "reserved"): Promise<Assignment | null> {
  return tx.assignment.findFirst({ where: turnsFromQueue(asker, state), orderBy: { createdAt: "asc" } });
}

async function needsPractice(tx: Transaction, { project, projectId, userId }: Claimant): Promise<boolean> {
  const { practiceClips } = workflowOf(project);
  if (practiceClips === 0) return false;
  const theirs = { userId, item: { projectId } };
  const worked = await tx.assignment.count({
    where: { ...theirs, kind: "normal", submission: { isNot: null } },
  });
  const practised = await tx.assignment.count({ where: { ...theirs, kind: "practice", state: "submitted" } });
  return worked === 0 && practised < practiceClips;
}

async function takeNew(tx: Transaction, claimant: Claimant, purpose: Purpose): Promise<string | undefined> {
  const { project, userId } = claimant;
  const workflow = workflowOf(project);
  const state = purpose === "claim" ? "leased" : "reserved";
  // A lead can look up what is verified, so a check would measure nothing.
  const isChecked = !may(claimant.role, "review");
  if (isChecked && purpose === "claim" && (await needsPractice(tx, claimant))) {
    const practice = await createCheck(tx, project, { userId, state, kind: "practice" });
    if (practice) return practice;
  }
  const slot = await lockFreeSlot(tx, claimant, purpose);
  if (!slot) return undefined;
  if (isChecked && Math.random() < workflow.checkShare) {
    const check = await createCheck(tx, project, { userId, state, kind: "check" });
    if (check) return check;
  }
  const item = await tx.item.findUniqueOrThrow({ where: { id: slot.itemId } });
  const blind = slot.blind ?? (item.draftRunId !== null && isBlind(item.id, userId, workflow));
  const assignment = await createAssignment(tx, item, { userId, state, blind });
  await fillSlot(tx, slot, assignment);
  return assignment.id;
}

async function takeTurn(tx: Transaction, claimant: Claimant): Promise<string | undefined> {
  const leased = await held(tx, claimant, "leased");
  if (leased) {
    const where = { assignmentId: leased.id, freeAt: { not: null } };
    const { count } = await tx.slot.updateMany({ where, data: { freeAt: leaseEnd() } });
    if (count > 0 || leased.planted) return leased.id;
  }
  const reserved = await held(tx, claimant, "reserved");
  if (reserved && (await takeUp(tx, await lockItem(tx, reserved.itemId), reserved.id))) return reserved.id;
  return takeNew(tx, claimant, "claim");
}

async function reserve(tx: Transaction, claimant: Claimant): Promise<string | undefined> {
  // Work that was sent back comes before anything new, and only a claim hands it out.
  if ((await tx.assignment.count({ where: turnsFromQueue(claimant, "leased") })) > 1) return undefined;
  const reserved = await held(tx, claimant, "reserved");
  if (reserved) {
    const { draftRunId } = await lockItem(tx, reserved.itemId);
    if (draftRunId === reserved.draftRunId) return reserved.id;
    await release(tx, reserved.id);
  }
  return takeNew(tx, claimant, "reserve");
}

/** The clip that this person is on, or else the next one in the queue. */
export async function claimNext(actor: Actor, projectId: string): Promise<Claim<ShownItem>> {
  const claimant = await claimantOf(actor, projectId);
  for (let tries = 0; tries < MAX_TRIES; tries++) {
    const id = await inTurn(claimant, (tx) => takeTurn(tx, claimant));
    if (id) return { assignment: await getAssignment(actor, id) };
    if ((await countClaimableItems(db(), claimant)) === 0)
      return { assignment: null, why: await whyEmpty(claimant) };
    await sleep(RETRY_MS * (0.5 + Math.random()));
  }
  throw new ExpectedError("unavailable", "The queue is busy. Try again in a moment.");
}

/** The clip after this one, to be fetched ahead. It does not count as begun, and a claim can still take it. */
export async function reserveNext(
  actor: Actor,
  projectId: string,
): Promise<{ assignment: AnyAssignment | null }> {
  const claimant = await claimantOf(actor, projectId);
  const id = await inTurn(claimant, (tx) => reserve(tx, claimant));
  return { assignment: id ? await getAssignment(actor, id) : null };
}

/** Begins a reserved clip, or takes back one that was skipped or left too long. */
export async function startAssignment(actor: Actor, assignmentId: string): Promise<AnyAssignment> {
  const { item, project } = await authorizeAssignment(actor, assignmentId);
  if (!(await transaction(async (tx) => takeUp(tx, await lockItem(tx, item.id), assignmentId)))) {
    throw new ExpectedError(
      "conflict",
      `"${shownKey(project, item)}" is no longer open to you: it is submitted, or someone else has it.`,
    );
  }
  return getAssignment(actor, assignmentId);
}

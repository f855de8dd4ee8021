import { setTimeout as sleep } from "node:timers/promises";
import { db, Prisma, transaction, type Transaction } from "@/lib/platform/database/client";
import type { Assignment, Project, Role } from "@/lib/platform/database/generated/client";
import { prepared } from "@/lib/platform/database/prepared";
import { ExpectedError } from "@/lib/platform/errors";
import { type Actor, authorize, may } from "@/lib/team/access";
import { isBlind, workflowOf } from "../assignment/workflow";
import type { ClipView } from "../clip";
import { lockItem } from "../items";
import { shownKey } from "../procedure";
import {
  type AnyAssignment,
  type AssignmentView,
  createPlainAssignment,
  getAssignment,
  renewedLease,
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
import { loadOwnWork } from "./stored-work";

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
    await prepared(tx, Prisma.sql`SELECT 1 FROM "User" WHERE id = ${userId} FOR NO KEY UPDATE`);
    return work(tx);
  });
}

/** Turns that came from the queue, which a change to submitted answers does not. */
const FROM_QUEUE: Assignment["kind"][] = ["normal", "check", "practice"];

type HeldTurn = Pick<Assignment, "id" | "itemId" | "draftRunId" | "state"> & { isPlanted: boolean };

/** The oldest first. */
export async function heldTurns(
  tx: Transaction,
  { projectId, userId }: Asker,
): Promise<Record<"leased" | "reserved", HeldTurn[]>> {
  const turns = await prepared<HeldTurn>(
    tx,
    Prisma.sql`
      SELECT id, "itemId", "draftRunId", state::text, planted IS NOT NULL AS "isPlanted" FROM "Assignment" turn
      WHERE "userId" = ${userId} AND state IN ('leased', 'reserved') AND kind::text IN (${Prisma.join(FROM_QUEUE)})
        AND (SELECT "projectId" FROM "Item" WHERE id = turn."itemId") = ${projectId}
      ORDER BY "createdAt"`,
  );
  return {
    leased: turns.filter(({ state }) => state === "leased"),
    reserved: turns.filter(({ state }) => state === "reserved"),
  };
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
  const { item } = slot;
  const blind = slot.blind ?? (item.draftRunId !== null && isBlind(item.id, userId, workflow));
  const id = await createPlainAssignment(tx, item, { userId, state, blind });
  await fillSlot(tx, slot, { id, userId, state });
  return id;
}

async function takeTurn(tx: Transaction, claimant: Claimant): Promise<string | undefined> {
  const held = await heldTurns(tx, claimant);
  const [[leased], [reserved]] = [held.leased, held.reserved];
  if (leased && ((await prepared(tx, renewedLease(leased.id))).length > 0 || leased.isPlanted))
    return leased.id;
  if (reserved && (await takeUp(tx, await lockItem(tx, reserved.itemId), reserved.id))) return reserved.id;
  return takeNew(tx, claimant, "claim");
}

async function reserve(tx: Transaction, claimant: Claimant): Promise<string | undefined> {
  const held = await heldTurns(tx, claimant);
  // Work that was sent back comes before anything new, and only a claim hands it out.
  if (held.leased.length > 1) return undefined;
  const [reserved] = held.reserved;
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
  const { item, project } = await loadOwnWork(actor, assignmentId);
  if (!(await transaction(async (tx) => takeUp(tx, await lockItem(tx, item.id), assignmentId)))) {
    throw new ExpectedError(
      "conflict",
      `"${shownKey(project, item)}" is no longer open to you: it is submitted, or someone else has it.`,
    );
  }
  return getAssignment(actor, assignmentId);
}

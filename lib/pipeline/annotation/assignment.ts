import { v7 as newId } from "uuid";
import { capitalized } from "@/lib/formats/count";
import { db, Prisma, type Transaction } from "@/lib/platform/database/client";
import type { Assignment, Item } from "@/lib/platform/database/generated/client";
import { fromJson } from "@/lib/platform/database/json";
import { prepared, preparedRow } from "@/lib/platform/database/prepared";
import type { Answers } from "@/lib/protocols/answers";
import type { AttentionCheck } from "@/lib/protocols/care/attention";
import type { Fact, JsonObject, Protocol, ProtocolSettings } from "@/lib/protocols/protocol";
import type { Actor } from "@/lib/team/access";
import { chosenTracks, type ClipView } from "../clip";
import { type DraftReasoning, loadReasoning } from "../draft-reasoning";
import { protocolOf } from "../projects";
import { commentsOn, type CommentView } from "../review/comments";
import { shownChecks } from "../study/attention";
import { readTallies } from "../tallies";
import { shownDrafter } from "./shown-drafts";
import { type ShownItem, showItem } from "./shown-item";
import { loadOwnWork } from "./stored-work";

/** A clip that sees no edit for this long can go to someone else. */
const LEASE_MINUTES = 60;

export function leaseEnd(): Date {
  return new Date(Date.now() + LEASE_MINUTES * 60_000);
}

/**
 * A statement that gives a row where the assignment holds a slot, and has not handed its work in. With
 * `unlessWithinMs`, a lease that was renewed that lately is left alone.
 */
export function renewedLease(assignmentId: string, unlessWithinMs?: number): Prisma.Sql {
  const end = leaseEnd();
  const isDue =
    unlessWithinMs === undefined
      ? Prisma.sql`IS NOT NULL`
      : Prisma.sql`< ${new Date(end.getTime() - unlessWithinMs)}`;
  return Prisma.sql`
    UPDATE "Slot" SET "freeAt" = ${end} WHERE "assignmentId" = ${assignmentId} AND "freeAt" ${isDue} RETURNING n`;
}

export function isHandedIn({ state }: Pick<Assignment, "state">): boolean {
  return state === "submitted" || state === "sent_back";
}

export type ShownKind = Exclude<Assignment["kind"], "check" | "amendment">;

/** A check passes for ordinary work. */
export function shownKind(kind: Assignment["kind"]): ShownKind {
  if (kind === "amendment") return "revision";
  return kind === "check" ? "normal" : kind;
}

/** All that the workbench shows. */
export interface AssignmentView<Shown extends ShownItem = ClipView> {
  id: string;
  kind: ShownKind;
  state: Assignment["state"];
  /** Whether the drafts hold only whose episode each is, and when. */
  blind: boolean;
  /** Set on work that a lead sent back. */
  sentBack: { note: string; comments: CommentView[] } | null;
  protocol: string;
  settings: ProtocolSettings;
  clip: Shown;
  /** What the protocol lets a rater know of the item. */
  brief: Fact[];
  /** To be asked among the form's scales. */
  attentionChecks: AttentionCheck[];
  /** Who or what wrote the drafts. */
  drafter: { name: string; heardSound: boolean | null } | null;
  /** Null where the drafts cite nothing, and for a blind annotator. */
  reasoning: DraftReasoning | null;
  answers: Answers;
  /** The edits in `answers` other than verdicts. A submission names them, beside the fields' versions. */
  editIds: string[];
  /** Of the project's clips that are open to annotators. */
  progress: { done: number; total: number };
}

export type AnyAssignment = AssignmentView<ShownItem>;

/** Renews the lease and so locks the slot, then locks the assignment. Returns its `rowVersion`. */
export async function lockAssignment(tx: Transaction, id: string): Promise<string> {
  const { rowVersion } = await preparedRow<{ rowVersion: string }>(
    tx,
    Prisma.sql`
      WITH lease AS (${renewedLease(id)})
      SELECT xmin::text AS "rowVersion" FROM "Assignment"
      WHERE id = ${id} AND (SELECT count(*) FROM lease) >= 0 FOR NO KEY UPDATE`,
  );
  return rowVersion;
}

function currentTerms(item: Item): Prisma.Sql {
  return Prisma.sql`ARRAY(SELECT id FROM (${chosenTracks(item)}) track) AS "trackIds",
    (SELECT max(version) FROM "Guidelines" WHERE "projectId" = ${item.projectId}) AS "guidelinesVersion"`;
}

/** A new turn at an item, on its drafts, subtitles and guidelines as they are now. */
export async function createAssignment(
  tx: Transaction,
  item: Item,
  data: Omit<Prisma.AssignmentUncheckedCreateInput, "itemId">,
): Promise<Assignment> {
  type Terms = Pick<Assignment, "trackIds" | "guidelinesVersion">;
  const terms = await preparedRow<Terms>(tx, Prisma.sql`SELECT ${currentTerms(item)}`);
  return tx.assignment.create({ data: { itemId: item.id, draftRunId: item.draftRunId, ...terms, ...data } });
}

/** The same in one statement, for the plain turn that a claim gives. Returns its id. */
export async function createPlainAssignment(
  tx: Transaction,
  item: Item,
  { userId, state, blind }: Pick<Assignment, "userId" | "state" | "blind">,
): Promise<string> {
  const id = newId();
  await prepared(
    tx,
    Prisma.sql`
      INSERT INTO "Assignment"
        (id, "itemId", "draftRunId", "userId", state, blind, "createdAt", "trackIds", "guidelinesVersion")
      SELECT ${id}, ${item.id}, ${item.draftRunId}, ${userId}, ${state}::"AssignmentState", ${blind}::boolean,
        ${new Date()}::timestamptz, ${currentTerms(item)}`,
  );
  return id;
}

/** An imported item's id can be its author's, and the project's progress is the team's business. */
function asForParticipant(view: AnyAssignment, { nouns }: Protocol): AnyAssignment {
  return { ...view, clip: { ...view.clip, key: capitalized(nouns.item) }, progress: { done: 0, total: 1 } };
}

export async function getAssignment(actor: Actor, assignmentId: string): Promise<AnyAssignment> {
  const { assignment, item, project, answers, editIds } = await loadOwnWork(actor, assignmentId, {
    editIds: true,
  });
  const { protocol, settings } = protocolOf(project);
  const [drafter, clip, tally] = await Promise.all([
    shownDrafter(assignment),
    showItem(project, item, assignment.trackIds),
    readTallies(project.id),
  ]);
  const view: AnyAssignment = {
    id: assignment.id,
    kind: shownKind(assignment.kind),
    state: assignment.state,
    blind: assignment.blind,
    sentBack:
      assignment.leadsNote === null
        ? null
        : { note: assignment.leadsNote, comments: await commentsOn(item.id) },
    protocol: project.protocol,
    settings,
    clip,
    brief: protocol.brief(fromJson<JsonObject>(item.metadata), settings),
    attentionChecks: shownChecks(project, assignment),
    drafter: drafter ? { name: drafter.name, heardSound: drafter.heardSound } : null,
    reasoning: assignment.blind || !drafter?.cites ? null : await loadReasoning(db(), assignment.draftRunId),
    editIds,
    answers,
    progress: { done: tally("slots.done"), total: tally("slots.done") + tally("slots.open") },
  };
  return actor.onlyAssignment === undefined ? view : asForParticipant(view, protocol);
}

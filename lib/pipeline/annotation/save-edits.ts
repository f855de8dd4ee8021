import { db, transaction } from "@/lib/platform/database/client";
import type { Change, Edit, Outcome } from "@/lib/protocols/edit";
import type { Actor } from "@/lib/team/access";
import { lockItem } from "../items";
import { procedureOf } from "../procedure";
import { isHandedIn, lockAssignment } from "./assignment";
import { type Desk, type LockedDesk, logEdit, openDesk, refused, storeDesk } from "./desk";
import { editEpisode, isEpisodeChange } from "./episode-edits";
import { addEpisode, editRoster, editTrack, markUnsuitable, skip } from "./item-edits";
import { takeUp } from "./slots";
import { type FromLog, loadOwnWork, type StoredWork } from "./stored-work";
import { submitAsSeen } from "./submit";

const NEED_ITEM_LOCK: readonly Change["type"][] = ["addEpisode", "submit"];
const IN_A_STUDY: readonly Change["type"][] = [
  "verdict",
  "evidence",
  "activity",
  "unsuitable",
  "skip",
  "submit",
];

/** With these, a participant would be paid for an empty form, or read through a whole study. */
const NOT_FOR_PARTICIPANTS: readonly Change["type"][] = ["unsuitable", "skip"];

function refusalOf(actor: Actor, desk: Desk, change: Change): Outcome | undefined {
  if (actor.onlyAssignment !== undefined && NOT_FOR_PARTICIPANTS.includes(change.type))
    return refused("A participant fills in the form, and changes nothing else.");
  if (isHandedIn(desk.assignment) && change.type !== "activity" && change.type !== "submit")
    return refused("This clip has been submitted already.");
  if (!procedureOf(desk.project).isAdjudicated && !IN_A_STUDY.includes(change.type))
    return refused("In this project, everyone fills in one form an item, and changes nothing else.");
  return undefined;
}

function apply(desk: LockedDesk, { id, change }: Edit): Outcome | Promise<Outcome> {
  if (isEpisodeChange(change)) return editEpisode(desk, id, change);
  switch (change.type) {
    case "addEpisode":
      return addEpisode(desk, id, change);
    case "addPerson":
    case "renamePerson":
    case "mergePerson":
      return editRoster(desk, id, change);
    case "fixLine":
    case "shiftTrack":
      return editTrack(desk, id, change);
    case "unsuitable":
      return markUnsuitable(desk, id, change);
    case "skip":
      return skip(desk, change.reason);
    case "submit":
      return submitAsSeen(desk, change.basedOn);
  }
}

function fromLogFor(edits: readonly Edit[]): FromLog {
  return {
    outcomesOf: edits.map(({ id }) => id),
    editIds: edits.some(({ change }) => change.type === "submit"),
  };
}

/** Work on a clip is a claim to it, wherever nobody else has it. */
function needsTakingUp({ assignment }: StoredWork): boolean {
  return ["reserved", "released", "expired"].includes(assignment.state);
}

/** Most saves: judged on `work`, and stored in one statement. Undefined where these edits need more, or `work` is stale. */
export async function saveAtOnce(
  actor: Actor,
  work: StoredWork,
  edits: readonly Edit[],
): Promise<Outcome[] | undefined> {
  if (needsTakingUp(work)) return undefined;
  const desk = openDesk(work);
  const outcomes: Outcome[] = [];
  for (const edit of edits) {
    const { id, change } = edit;
    if (!isEpisodeChange(change)) return undefined;
    outcomes.push(
      desk.outcomes.get(id) ??
        logEdit(desk, edit, refusalOf(actor, desk, change) ?? editEpisode(desk, id, change)),
    );
  }
  return (await storeDesk(db(), desk, work.rowVersion)) ? outcomes : undefined;
}

/** Any save, in one transaction. Locks are always taken in this order: item, slot, assignment. */
export function saveUnderLocks(actor: Actor, read: StoredWork, edits: readonly Edit[]): Promise<Outcome[]> {
  const assignmentId = read.assignment.id;
  return transaction(async (tx) => {
    const needsItem = needsTakingUp(read) || edits.some(({ change }) => NEED_ITEM_LOCK.includes(change.type));
    const item = needsItem ? await lockItem(tx, read.item.id) : read.item;
    if (needsTakingUp(read)) {
      // A skip that is sent twice at once is no claim.
      const isSkipped = (await tx.assignment.count({ where: { id: assignmentId, state: "skipped" } })) > 0;
      if (!isSkipped) await takeUp(tx, item, assignmentId);
    }
    const isCurrent = (await lockAssignment(tx, assignmentId)) === read.rowVersion;
    const work = isCurrent
      ? { ...read, item }
      : await loadOwnWork(actor, assignmentId, fromLogFor(edits), tx);

    const desk = { ...openDesk(work), tx };
    const outcomes: Outcome[] = [];
    for (const edit of edits) {
      outcomes.push(
        desk.outcomes.get(edit.id) ??
          logEdit(desk, edit, refusalOf(actor, desk, edit.change) ?? (await apply(desk, edit))),
      );
    }
    await storeDesk(tx, desk);
    return outcomes;
  });
}

/** Applies edits in order, all or none. Each is logged with its outcome, a refusal or a conflict too. */
export async function saveEdits(
  actor: Actor,
  assignmentId: string,
  edits: readonly Edit[],
): Promise<Outcome[]> {
  const work = await loadOwnWork(actor, assignmentId, fromLogFor(edits));
  return (await saveAtOnce(actor, work, edits)) ?? saveUnderLocks(actor, work, edits);
}

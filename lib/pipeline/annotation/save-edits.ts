import { type Prisma, transaction } from "@/lib/platform/database/client";
import { fromJson, toJson } from "@/lib/platform/database/json";
import type { Change, Edit, Outcome } from "@/lib/protocols/edit";
import { storableText } from "@/lib/protocols/value";
import type { Actor } from "@/lib/team/access";
import { lockItem } from "../items";
import { procedureOf } from "../procedure";
import { authorizeAssignment, isHandedIn, leaseEnd } from "./assignment";
import { type Desk, openDesk, refused } from "./desk";
import { addEpisode, editEpisode } from "./episode-edits";
import { changeAssignment, editRoster, editTrack, skip } from "./item-edits";
import { takeUp } from "./slots";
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

async function apply(actor: Actor, desk: Desk, { id, change }: Edit): Promise<Outcome> {
  if (actor.onlyAssignment !== undefined && NOT_FOR_PARTICIPANTS.includes(change.type))
    return refused("A participant fills in the form, and changes nothing else.");
  if (isHandedIn(desk.assignment) && change.type !== "activity" && change.type !== "submit")
    return refused("This clip has been submitted already.");
  if (!procedureOf(desk.project).isAdjudicated && !IN_A_STUDY.includes(change.type))
    return refused("In this project, everyone fills in one form an item, and changes nothing else.");
  switch (change.type) {
    case "verdict":
    case "evidence":
    case "rejectEpisode":
    case "activity":
      return editEpisode(desk, id, change);
    case "addEpisode":
      return addEpisode(desk, change.episodeId);
    case "addPerson":
    case "renamePerson":
    case "mergePerson":
      return editRoster(desk, change);
    case "fixLine":
    case "shiftTrack":
      return editTrack(desk, change);
    case "unsuitable":
      return changeAssignment(desk, { unsuitable: change.reason });
    case "skip":
      return skip(desk, change.reason);
    case "submit":
      return submitAsSeen(desk, change.basedOn);
  }
}

/** The log keeps a refused value too, which no schema has cleaned. */
function loggable(change: Change): Prisma.InputJsonValue {
  const text = JSON.stringify(change, (_key, value: unknown) =>
    typeof value === "string" ? storableText(value) : value,
  );
  return JSON.parse(text) as Prisma.InputJsonValue;
}

/** Applies edits in order, in one transaction. Each is logged with its outcome, a refusal or a conflict too. */
export async function saveEdits(
  actor: Actor,
  assignmentId: string,
  edits: readonly Edit[],
): Promise<Outcome[]> {
  const { assignment, item, project } = await authorizeAssignment(actor, assignmentId);

  return transaction(async (tx) => {
    // Locks are always taken in this order: item, slot, assignment.
    if (["reserved", "released", "expired"].includes(assignment.state)) {
      // Work on a clip is a claim to it, wherever nobody else has it. A skip that is sent twice at once is not.
      const locked = await lockItem(tx, item.id);
      const isSkipped = (await tx.assignment.count({ where: { id: assignmentId, state: "skipped" } })) > 0;
      if (!isSkipped) await takeUp(tx, locked, assignmentId);
    } else {
      if (edits.some(({ change }) => NEED_ITEM_LOCK.includes(change.type))) await lockItem(tx, item.id);
      await tx.slot.updateMany({
        where: { assignmentId, freeAt: { not: null } },
        data: { freeAt: leaseEnd() },
      });
    }
    const desk = await openDesk(tx, project, assignmentId);

    const logged = await tx.edit.findMany({
      where: { assignmentId, id: { in: edits.map((edit) => edit.id) } },
    });
    const known = new Map(logged.map((edit) => [edit.id, fromJson<Outcome>(edit.outcome)]));
    const outcomes: Outcome[] = [];
    for (const { id, change } of edits) {
      let outcome = known.get(id);
      if (!outcome) {
        outcome = await apply(actor, desk, { id, change });
        known.set(id, outcome);
        await tx.edit.createMany({
          data: { assignmentId, id, change: loggable(change), outcome: toJson(outcome) },
        });
      }
      outcomes.push(outcome);
    }
    return outcomes;
  });
}

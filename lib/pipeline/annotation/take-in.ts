import type { Item } from "@/lib/platform/database/generated/client";
import { toJson } from "@/lib/platform/database/json";
import type { SubmittedAnswers } from "@/lib/protocols/submitted";
import { procedureOf } from "../procedure";
import { reconsiderAfresh, verifyRevision } from "../review/reconsider";
import { hasSighted } from "../sightings";
import { flagRecord } from "../study/flagging";
import { enrolRater } from "../study/raters";
import { whoBuiltOn } from "./built-on";
import { isCaught } from "./checks";
import type { Desk } from "./desk";
import { changeAssignment } from "./item-edits";
import { plantedIn } from "./shown-drafts";

async function isOvertaken({ tx, assignment }: Desk, item: Item): Promise<boolean> {
  const { state, kind, userId, basedOnId, basedOnVerification } = assignment;
  if (state !== "leased") return true;
  if (kind === "amendment") {
    const isLatest = await tx.slot.count({ where: { assignment: { submission: { id: basedOnId ?? "" } } } });
    return isLatest === 0 || (await whoBuiltOn(tx, item.id, userId)) !== undefined;
  }
  if (kind !== "revision") return false;
  const inReview = await tx.review.count({ where: { itemId: item.id, isOpen: true } });
  return inReview > 0 || basedOnVerification !== item.verification;
}

async function isIndependent({ tx, assignment }: Desk): Promise<boolean> {
  const { kind, basedOnId, itemId, userId } = assignment;
  const sentBack = await tx.assignment.count({ where: { itemId, userId, leadsNote: { not: null } } });
  if (kind === "revision" || sentBack > 0 || (await hasSighted(tx, itemId, userId))) return false;
  return (
    basedOnId === null || (await tx.submission.findUniqueOrThrow({ where: { id: basedOnId } })).independent
  );
}

/** Stores finished answers, and does what follows from their kind. Needs the item's lock. */
export async function takeIn(desk: Desk, item: Item, answers: SubmittedAnswers): Promise<void> {
  const { tx, project, assignment } = desk;
  const { id: assignmentId, kind, userId, basedOnId } = assignment;
  const planted = plantedIn(assignment);
  const overtaken = !planted && (await isOvertaken(desk, item));
  const { id } = await tx.submission.create({
    data: { assignmentId, answers: toJson(answers), independent: await isIndependent(desk) },
  });
  await changeAssignment(desk, {
    state: "submitted",
    kind: overtaken ? "measure_only" : kind,
    caught: planted && isCaught(project, planted, answers),
  });
  if (!procedureOf(project).isAdjudicated) {
    await enrolRater(tx, project.id, userId);
    await flagRecord(desk, answers);
  }
  if (planted || overtaken) return;

  const replaced =
    kind === "amendment" ? { assignment: { submission: { id: basedOnId ?? "" } } } : { assignmentId };
  await tx.slot.updateMany({ where: replaced, data: { assignmentId, freeAt: null } });
  const replacesVerified = kind === "revision" || (kind === "amendment" && basedOnId === item.submissionId);
  if (replacesVerified) await verifyRevision(tx, project, item, { id, userId, answers });
  else if ((await tx.slot.count({ where: { assignmentId, measureOnly: false } })) > 0)
    await reconsiderAfresh(tx, project, item);
}

import { v7 as newId } from "uuid";
import { Prisma } from "@/lib/platform/database/client";
import type { Assignment } from "@/lib/platform/database/generated/client";
import { type AsJson, prepared, preparedRow, withDates } from "@/lib/platform/database/prepared";
import type { SubmittedAnswers } from "@/lib/protocols/submitted";
import { procedureOf } from "../procedure";
import { reconsiderAfresh, verifyRevision } from "../review/reconsider";
import { flagRecord } from "../study/flagging";
import { enrolRater } from "../study/raters";
import { whoBuiltOn } from "./built-on";
import { isCaught } from "./checks";
import type { LockedDesk } from "./desk";
import { plantedIn } from "./shown-drafts";

/** `item` is as it was read under its lock. */
export type HandingIn = Pick<LockedDesk, "tx" | "project" | "item" | "assignment">;

async function isOvertaken({ tx, assignment, item }: HandingIn): Promise<boolean> {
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

function isIndependent({ kind, basedOnId, itemId, userId }: Assignment): Prisma.Sql {
  const theirs = Prisma.sql`"itemId" = ${itemId} AND "userId" = ${userId}`;
  return Prisma.sql`${kind !== "revision"}::boolean
    AND NOT EXISTS (SELECT FROM "Assignment" WHERE ${theirs} AND "leadsNote" IS NOT NULL)
    AND NOT EXISTS (SELECT FROM "Sighting" WHERE ${theirs})
    AND NOT EXISTS (SELECT FROM "Submission" WHERE id = ${basedOnId} AND NOT independent)`;
}

/** Closes the slot that these answers fill. Returns whether they count towards what is verified. */
async function closeSlot({ tx, assignment: { id, kind, basedOnId } }: HandingIn): Promise<boolean> {
  const holder =
    kind === "amendment" ? Prisma.sql`(SELECT "assignmentId" FROM "Submission" WHERE id = ${basedOnId})` : id;
  const [slot] = await prepared<{ measureOnly: boolean }>(
    tx,
    Prisma.sql`
      UPDATE "Slot" SET "assignmentId" = ${id}, "freeAt" = NULL WHERE "assignmentId" = ${holder}
      RETURNING "measureOnly"`,
  );
  return slot?.measureOnly === false;
}

/** Stores finished answers, and does what follows from their kind. Returns the assignment as submitted. */
export async function takeIn(handingIn: HandingIn, answers: SubmittedAnswers): Promise<Assignment> {
  const { tx, project, item, assignment } = handingIn;
  const { kind, userId, basedOnId } = assignment;
  const planted = plantedIn(assignment);
  const overtaken = !planted && (await isOvertaken(handingIn));
  const id = newId();
  const { turn } = await preparedRow<{ turn: AsJson<Assignment> }>(
    tx,
    Prisma.sql`
      WITH submission AS (
        INSERT INTO "Submission" (id, "assignmentId", answers, independent, "createdAt")
        VALUES (${id}, ${assignment.id}, ${JSON.stringify(answers)}::jsonb, ${isIndependent(assignment)}, ${new Date()}))
      UPDATE "Assignment" turn
      SET state = 'submitted', kind = ${overtaken ? "measure_only" : kind}::"AssignmentKind",
        caught = ${planted && isCaught(project, planted, answers)}
      WHERE id = ${assignment.id} RETURNING to_json(turn) AS turn`,
  );
  const submitted = withDates(turn);
  if (!procedureOf(project).isAdjudicated) {
    await enrolRater(tx, project.id, userId);
    await flagRecord({ ...handingIn, assignment: submitted }, answers);
  }
  if (planted || overtaken) return submitted;

  const counts = await closeSlot(handingIn);
  const replacesVerified = kind === "revision" || (kind === "amendment" && basedOnId === item.submissionId);
  if (replacesVerified) await verifyRevision(tx, project, item, { id, userId, answers });
  else if (counts) await reconsiderAfresh(tx, project, item);
  return submitted;
}

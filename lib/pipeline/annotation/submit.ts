import { transaction } from "@/lib/platform/database/client";
import type { Assignment, Item } from "@/lib/platform/database/generated/client";
import { toJson } from "@/lib/platform/database/json";
import { ExpectedError } from "@/lib/platform/errors";
import { fieldsOf } from "@/lib/protocols/field";
import { obstaclesTo } from "@/lib/protocols/readiness";
import { judgedValues } from "@/lib/protocols/verdict";
import type { Actor } from "@/lib/team/access";
import { loadClip } from "../clip";
import { lockItem } from "../items";
import { protocolOf } from "../projects";
import { authorizeAssignment, loadAnswers, lockAssignment } from "./assignment";
import { resolveItem, type SubmittedAnswers } from "./resolve";

export interface SubmitResult {
  /** False where someone else's work on the clip came first: the answers are kept, as an opinion. */
  verified: boolean;
}

function isOvertaken(assignment: Assignment, item: Item): boolean {
  if (assignment.state === "expired") return true;
  return assignment.kind === "revision" && assignment.basedOnId !== item.submissionId;
}

/** Hands the answers in and verifies the kept chains. Submitting again changes nothing. */
export async function submit(actor: Actor, assignmentId: string): Promise<SubmitResult> {
  const { item: seen, project } = await authorizeAssignment(actor, assignmentId);
  const { protocol, settings } = protocolOf(project);
  const fields = fieldsOf(protocol.form(settings));

  return transaction(async (tx) => {
    const item = await lockItem(tx, seen.id);
    await tx.slot.updateMany({ where: { assignmentId }, data: { freeAt: null } });
    const assignment = await lockAssignment(tx, assignmentId);
    if (assignment.state === "submitted") return { verified: assignment.kind !== "measure_only" };

    const clip = await loadClip(tx, item);
    const answers = await loadAnswers(tx, assignment, item);
    const context = { settings, duration: clip.duration, roster: answers.roster };
    const obstacles = obstaclesTo(answers, protocol, context);
    if (obstacles.length > 0) {
      throw new ExpectedError("unfinished", obstacles.map(({ message }) => message).join("\n"), {
        obstacles,
      });
    }

    const submitted: SubmittedAnswers = {
      unsuitable: answers.unsuitable,
      roster: answers.roster,
      episodes: answers.annotations.map((annotation) => ({
        id: annotation.id,
        rejection: annotation.rejection,
        verdicts: annotation.verdicts,
        values: judgedValues(fields, annotation),
      })),
    };
    const submission = await tx.submission.create({ data: { assignmentId, answers: toJson(submitted) } });
    const overtaken = isOvertaken(assignment, item);
    await tx.assignment.update({
      where: { id: assignmentId },
      data: { state: "submitted", kind: overtaken ? "measure_only" : assignment.kind },
    });
    if (!overtaken) {
      await resolveItem(tx, {
        item,
        clip,
        protocol,
        context,
        submitted,
        submissionId: submission.id,
        userId: actor.id,
      });
    }
    return { verified: !overtaken };
  });
}

import { db } from "@/lib/platform/database/client";
import { ExpectedError } from "@/lib/platform/errors";
import { fieldsOf, type FieldValue, type Person } from "@/lib/protocols/field";
import { agreeOn } from "@/lib/protocols/review/compare-episode";
import type { Actor } from "@/lib/team/access";
import { protocolOf } from "../projects";
import { readAnswers, readValues } from "../variant/stored";
import { plantedIn } from "./shown-drafts";
import { loadOwnWork } from "./stored-work";

export interface Feedback {
  caught: boolean;
  roster: readonly Person[];
  unsuitable: string | null;
  /** The planted field first, then every other on which they differ from what is verified. */
  rows: {
    chain: number;
    field: string;
    /** Set on the planted field. */
    wrong?: FieldValue;
    theirs?: FieldValue;
    verified?: FieldValue;
  }[];
  /** By their number: the verified chains that they rejected. */
  rejectedChains: number[];
}

/** For a practice clip that has been handed in. A check looks like any other assignment here too. */
export async function getFeedback(actor: Actor, assignmentId: string): Promise<Feedback> {
  const { assignment, project } = await loadOwnWork(actor, assignmentId);
  const planted = assignment.kind === "practice" && plantedIn(assignment);
  const submission = await db().submission.findUnique({ where: { assignmentId } });
  if (!planted || !submission)
    throw new ExpectedError("conflict", "Only a submitted practice clip has feedback.");
  const { protocol, settings } = protocolOf(project);
  const { episodes, roster, unsuitable } = readAnswers(project, submission.answers);
  const shown = readValues(project, { [planted.field]: planted.wrong })[planted.field];

  const rows = episodes.flatMap(({ id, values, rejection }, index) => {
    const stored = planted.verified[id];
    const verified = stored && readValues(project, stored);
    const isKept = rejection === null && unsuitable === null;
    return fieldsOf(protocol.form(settings)).flatMap((field) => {
      const wrong = id === planted.episodeId && field.key === planted.field ? shown : undefined;
      const theirs = isKept ? values[field.key] : undefined;
      const differs = verified && isKept && !agreeOn(field, theirs, verified[field.key]);
      return wrong || differs
        ? [{ chain: index + 1, field: field.key, wrong, theirs, verified: verified?.[field.key] }]
        : [];
    });
  });
  return {
    caught: assignment.caught === true,
    roster,
    unsuitable,
    rows: rows.sort((a, b) => Number(!a.wrong) - Number(!b.wrong)),
    rejectedChains: episodes.flatMap(({ id, rejection }, index) =>
      rejection && planted.verified[id] ? [index + 1] : [],
    ),
  };
}

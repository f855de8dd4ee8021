import type { Transaction } from "@/lib/platform/database/client";
import type { Assignment } from "@/lib/platform/database/generated/client";
import { fromJson, toJson } from "@/lib/platform/database/json";
import { sameAnswerFlags, speedFlags } from "@/lib/protocols/care/answer-flags";
import { attentionFlags } from "@/lib/protocols/care/attention";
import { addConduct, conductFlags, NO_CONDUCT } from "@/lib/protocols/care/conduct";
import type { Flag } from "@/lib/protocols/care/flag";
import type { ChangeOf } from "@/lib/protocols/edit";
import type { SubmittedAnswers } from "@/lib/protocols/submitted";
import type { HandingIn } from "../annotation/take-in";
import { workflowOf } from "../assignment/workflow";
import { protocolOf } from "../projects";
import { checksOf } from "./attention";

type Activity = ChangeOf<"activity">;

export function flagsOn({ flagEvidence }: Pick<Assignment, "flagEvidence">): Flag[] {
  return fromJson<Flag[]>(flagEvidence);
}

/** Adds to an assignment's flags. One that it has already is not repeated. */
export async function addFlags(tx: Transaction, assignmentId: string, flags: readonly Flag[]): Promise<void> {
  if (flags.length === 0) return;
  const where = { id: assignmentId };
  const held = await tx.assignment.findUniqueOrThrow({ where, select: { flags: true, flagEvidence: true } });
  const all = [...new Map([...flagsOn(held), ...flags].map((flag) => [flag.evidence, flag])).values()];
  const codes = new Set([...held.flags, ...all.map(({ code }) => code)]);
  await tx.assignment.update({ where, data: { flags: [...codes], flagEvidence: toJson(all) } });
}

async function loadActivity(tx: Transaction, assignmentId: string): Promise<Activity[]> {
  const edits = await tx.edit.findMany({
    where: { assignmentId, change: { path: ["type"], equals: "activity" } },
    select: { change: true },
  });
  return edits.map(({ change }) => fromJson<Activity>(change));
}

/** The server's clock alone would count the time for which an item was only fetched ahead. */
function timeSpent({ createdAt }: Assignment, reports: readonly Activity[]): number {
  const sinceGiven = Date.now() - createdAt.getTime();
  const active = reports.reduce((sum, { activeMs }) => sum + activeMs, 0);
  return reports.length > 0 ? Math.min(active, sinceGiven) : sinceGiven;
}

/** Works out the flags of a study's record as it is handed in. A change to a record keeps those that it had. */
export async function flagRecord(
  { tx, project, assignment }: HandingIn,
  answers: SubmittedAnswers,
): Promise<void> {
  const [episode] = answers.episodes;
  if (!episode || answers.unsuitable !== null) return;
  const { protocol, settings } = protocolOf(project);
  const form = protocol.form(settings);
  const reports = await loadActivity(tx, assignment.id);
  const conduct = reports.flatMap((report) => report.conduct ?? []).reduce(addConduct, NO_CONDUCT);
  const { basedOnId } = assignment;
  const earlier = basedOnId && (await tx.assignment.findFirst({ where: { submission: { id: basedOnId } } }));
  // The form is not handed in with a check open. One that lacks an answer was opened while checks were off.
  const passedFormBy = reports.length === 0 && workflowOf(project).attentionChecks;
  await addFlags(tx, assignment.id, [
    ...(earlier ? flagsOn(earlier) : speedFlags(form, episode.values, timeSpent(assignment, reports))),
    ...attentionFlags(checksOf(project, assignment), episode.verdicts, passedFormBy),
    ...sameAnswerFlags(form, episode.values),
    ...conductFlags(conduct),
  ]);
}

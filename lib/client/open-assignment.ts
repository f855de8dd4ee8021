import type { AssignmentView } from "@/lib/pipeline/annotation/assignment";
import type { Claim, EmptyQueue } from "@/lib/pipeline/annotation/claim";
import type { Outcome } from "@/lib/protocols/edit";
import { AnswerSheet } from "./answer-sheet";
import { api } from "./api";
import { browserShelf, leftOnShelves } from "./edit-shelf";
import { Outbox, type SendEdits } from "./outbox";

export interface OpenAssignment {
  assignment: AssignmentView;
  sheet: AnswerSheet;
}

export type Opened = OpenAssignment | { assignment: null; why: EmptyQueue };

function senderFor(assignmentId: string): SendEdits {
  return async (edits) => {
    const path = `/assignments/${assignmentId}/edits`;
    return (await api<{ outcomes: Outcome[] }>("POST", path, { body: { edits } })).outcomes;
  };
}

/** The next clip, or with `reviseItemId` a change to that clip's chains. Whatever was left unsent goes out too. */
export async function openAssignment(
  userId: string,
  projectId: string,
  reviseItemId?: string,
): Promise<Opened> {
  const left = await leftOnShelves(userId);
  const claim: Claim = reviseItemId
    ? { assignment: await api<AssignmentView>("POST", `/items/${reviseItemId}/revision`) }
    : await api<Claim>("POST", `/projects/${projectId}/claim`);

  for (const [id, edits] of left) {
    if (id !== claim.assignment?.id)
      new Outbox(senderFor(id), browserShelf(userId, id), () => undefined).add(edits);
  }
  if (!claim.assignment) return claim;

  const { id, answers } = claim.assignment;
  const sheet = new AnswerSheet(answers, senderFor(id), browserShelf(userId, id));
  sheet.resume(left.get(id) ?? []);
  return { assignment: claim.assignment, sheet };
}

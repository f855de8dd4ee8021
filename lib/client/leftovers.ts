import type { AssignmentView } from "@/lib/pipeline/annotation/assignment";
import type { Edit, Outcome } from "@/lib/protocols/edit";
import { api } from "./api";
import { browserShelf, leftOnShelves } from "./edit-shelf";
import { Outbox, type SendEdits } from "./outbox";
import type { SaveState } from "./save-state";

export function senderFor(assignmentId: string): SendEdits {
  return async (edits) => {
    const path = `/assignments/${assignmentId}/edits`;
    return (await api<{ outcomes: Outcome[] }>("POST", path, { body: { edits } })).outcomes;
  };
}

export interface Leftover {
  assignmentId: string;
  edit: Edit;
  outcome: Outcome;
}

/** Until nothing waits, or the server has answered that this person may not save here. */
function hasEnded(outbox: Outbox): Promise<void> {
  return new Promise((resolve) => {
    outbox.subscribe(() => {
      const { waiting, trouble } = outbox.state;
      if (waiting.length === 0 || (trouble && !trouble.isPassing && trouble.status !== 401)) resolve();
    });
  });
}

/**
 * Sends what earlier visits left unsent, however long that takes, and returns how each edit fared. Edits for a
 * project that this person is no longer in stay on their shelf, and hold up nothing.
 */
export async function sendLeftovers(userId: string, saving: SaveState): Promise<Leftover[]> {
  const sent: Leftover[] = [];
  const sending = Array.from(await leftOnShelves(userId), async ([assignmentId, edits]) => {
    const shelf = { ...browserShelf(userId, assignmentId), put: () => Promise.resolve() };
    const outbox = new Outbox(senderFor(assignmentId), shelf, (edit, outcome) =>
      sent.push({ assignmentId, edit, outcome }),
    );
    saving.follow(outbox);
    outbox.add(edits);
    await hasEnded(outbox);
    outbox.stop();
  });
  await Promise.all(sending);
  return sent;
}

/** A clash waits on the shelf for its clip to be opened. Once that is submitted, it is left to the field's history. */
export async function dropLateClashes(userId: string, leftovers: readonly Leftover[]): Promise<void> {
  for (const { assignmentId, edit, outcome } of leftovers) {
    if (outcome.status !== "conflict") continue;
    const { state } = await api<AssignmentView>("GET", `/assignments/${assignmentId}`);
    if (state === "submitted" || state === "sent_back")
      await browserShelf(userId, assignmentId).remove([edit]);
  }
}

import type { Edit, Outcome } from "@/lib/protocols/edit";
import { api } from "./api";
import { browserShelf, leftOnShelves } from "./edit-shelf";
import { Outbox, type SendEdits } from "./outbox";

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

/**
 * Sends what earlier visits left unsent, and returns how each edit fared. It throws where the server cannot be
 * asked. Edits for a project that this person is no longer in stay on their shelf, and hold up nothing.
 */
export async function sendLeftovers(userId: string): Promise<Leftover[]> {
  const sent: Leftover[] = [];
  for (const [assignmentId, edits] of await leftOnShelves(userId)) {
    const shelf = { ...browserShelf(userId, assignmentId), put: () => Promise.resolve() };
    const outbox = new Outbox(senderFor(assignmentId), shelf, (edit, outcome) =>
      sent.push({ assignmentId, edit, outcome }),
    );
    outbox.add(edits);
    await outbox.flush();
    const { trouble } = outbox.state;
    outbox.stop();
    if (trouble && (trouble.isPassing || trouble.status === 401)) throw trouble;
  }
  return sent;
}

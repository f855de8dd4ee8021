import type { Edit, Outcome } from "@/lib/protocols/edit";

export interface EditRecord {
  assignmentId: string;
  edit: Edit;
  lastSentAt?: number;
  /** Every answer that the server gave to it. */
  outcomes: Outcome[];
}

/** What people did and what the server told them, kept outside the server to hold it to its word. */
export class Ledger {
  /** By id, in the order in which they were made. */
  readonly edits = new Map<string, EditRecord>();
  /** The lead's acknowledged decisions, by the pair's id. */
  readonly decisions = new Map<string, { hash: string; state: string }>();
  /** The parts of reviews that the lead was told are verified. */
  readonly passes: { itemId: string; part: string }[] = [];
  /** Answers that no fault excuses, such as a 500. */
  readonly errors: string[] = [];
  acknowledged = 0;
  handedIn = 0;
  savesInFlight = 0;

  noteMade(assignmentId: string, edits: readonly Edit[]): void {
    for (const edit of edits) {
      if (!this.edits.has(edit.id)) this.edits.set(edit.id, { assignmentId, edit, outcomes: [] });
    }
  }

  noteSent(edits: readonly Edit[]): void {
    for (const { id } of edits) this.recordOf(id).lastSentAt = Date.now();
  }

  noteAnswer({ id, change }: Edit, outcome: Outcome): void {
    const isFirst = this.recordOf(id).outcomes.push(outcome) === 1;
    if (!isFirst) return;
    this.acknowledged++;
    if (change.type === "submit") this.handedIn++;
    // Everyone works in one tab and keeps to the rules.
    if (outcome.status !== "applied") this.errors.push(`A ${change.type} got ${JSON.stringify(outcome)}.`);
  }

  private recordOf(id: string): EditRecord {
    const record = this.edits.get(id);
    if (!record) throw new Error(`The edit ${id} was sent, but nobody made it.`);
    return record;
  }
}

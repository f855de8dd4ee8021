import type { Edit, Outcome } from "@/lib/protocols/edit";
import { ApiError } from "./api";
import type { EditShelf } from "./edit-shelf";
import { Store } from "./store";

/** Ten of the longest texts still fit in one request. */
const BATCH_SIZE = 10;
const RETRY_DELAYS_MS = [500, 1000, 2000, 4000];

export interface OutboxState {
  waiting: readonly Edit[];
  /** Why the last attempt to send them failed. */
  trouble: ApiError | null;
}

export type SendEdits = (edits: readonly Edit[]) => Promise<Outcome[]>;

/** Sends one assignment's edits in order, again and again, until the server has acknowledged each. */
export class Outbox extends Store<OutboxState> {
  private sending: Promise<void> | undefined;
  private retry: ReturnType<typeof setTimeout> | undefined;
  private soon: ReturnType<typeof setTimeout> | undefined;
  private failures = 0;

  constructor(
    private readonly send: SendEdits,
    private readonly shelf: EditShelf,
    private readonly onOutcome: (edit: Edit, outcome: Outcome) => void,
  ) {
    super({ waiting: [], trouble: null });
  }

  /** They go on the shelf at once, whatever the delay before they are sent. */
  add(edits: readonly Edit[], delayMs = 0): void {
    this.set({ waiting: [...this.state.waiting, ...edits] });
    // Where the browser keeps nothing, the edits still wait in memory, and leaving the page asks first.
    this.shelf.put(edits).catch(() => undefined);
    if (delayMs > 0) this.soon ??= setTimeout(() => void this.flush(), delayMs);
    else void this.flush();
  }

  /** Gives up for now. The edits stay on the shelf, for another visit. */
  stop(): void {
    clearTimeout(this.retry);
    this.set({ waiting: [], trouble: null });
  }

  /** Resolves once nothing waits, or an attempt has failed. It never rejects: `state.trouble` has the cause. */
  flush(): Promise<void> {
    clearTimeout(this.retry);
    clearTimeout(this.soon);
    this.soon = undefined;
    if (this.state.waiting.length > 0) this.sending ??= this.sendAll();
    return this.sending ?? Promise.resolve();
  }

  private async sendAll(): Promise<void> {
    try {
      while (this.state.waiting.length > 0) await this.sendBatch(this.state.waiting.slice(0, BATCH_SIZE));
    } catch (error) {
      this.set({ trouble: error instanceof ApiError ? error : new ApiError(0, String(error)) });
      const delay = RETRY_DELAYS_MS[Math.min(this.failures++, RETRY_DELAYS_MS.length - 1)];
      this.retry = setTimeout(() => void this.flush(), delay);
    } finally {
      this.sending = undefined;
    }
  }

  private async sendBatch(batch: readonly Edit[]): Promise<void> {
    const outcomes = await this.outcomesOf(batch);
    this.failures = 0;
    // An edit that lost a conflict stays on the shelf until its author has chosen between the two values.
    this.shelf
      .remove(batch.filter((_, index) => outcomes[index]?.status !== "conflict"))
      .catch(() => undefined);
    for (const [index, edit] of batch.entries()) {
      // One at a time, so that whoever hears of an outcome finds the later edits still waiting.
      this.set({ waiting: this.state.waiting.slice(1), trouble: null });
      const outcome = outcomes[index];
      if (outcome) this.onOutcome(edit, outcome);
    }
  }

  /** An edit that the server cannot even read is refused alone, and holds up none of the others. */
  private async outcomesOf(batch: readonly Edit[]): Promise<Outcome[]> {
    try {
      return await this.send(batch);
    } catch (error) {
      if (!(error instanceof ApiError) || ![400, 413].includes(error.status)) throw error;
      if (batch.length === 1) return [{ status: "refused", message: error.message }];
      const outcomes: Outcome[] = [];
      for (const edit of batch) outcomes.push(...(await this.outcomesOf([edit])));
      return outcomes;
    }
  }
}

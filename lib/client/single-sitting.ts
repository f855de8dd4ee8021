import type { AssignmentView } from "@/lib/pipeline/annotation/assignment";
import type { TextView } from "@/lib/pipeline/annotation/shown-item";
import { AnswerSheet } from "./answer-sheet";
import { api, ApiError } from "./api";
import { browserShelf } from "./edit-shelf";
import { senderFor, sendLeftovers } from "./leftovers";
import { SaveState } from "./save-state";
import type { OpenAssignment } from "./sitting";
import { Store } from "./store";

const RETRY_MS = 2000;

interface SingleState {
  open: OpenAssignment<TextView> | undefined;
  isSubmitting: boolean;
  /** The server has the finished record. */
  isOver: boolean;
  /** Why it could not be opened, or was not taken. */
  problem: string | undefined;
}

/** A sitting for one assignment, with no queue behind it. It waits for the server's word on the submission. */
export class SingleSitting extends Store<SingleState> {
  readonly saving = new SaveState();
  private retry: ReturnType<typeof setTimeout> | undefined;
  private visit = 0;

  constructor(
    private readonly userId: string,
    private readonly assignmentId: string,
  ) {
    super({ open: undefined, isSubmitting: false, isOver: false, problem: undefined });
  }

  async open(): Promise<void> {
    const visit = this.leave();
    try {
      const leftovers = await sendLeftovers(this.userId, this.saving);
      const assignment = await this.load();
      if (visit !== this.visit) return;
      const { id } = assignment;
      const sheet = new AnswerSheet(assignment, senderFor(id), browserShelf(this.userId, id));
      for (const { assignmentId, edit, outcome } of leftovers)
        if (assignmentId === id) sheet.noteOutcome(edit, outcome);
      this.saving.follow(sheet.outbox);
      this.set({ open: { assignment, sheet }, problem: undefined });
    } catch (error) {
      if (visit !== this.visit) return;
      this.set({ problem: error instanceof Error ? error.message : String(error) });
      if (error instanceof ApiError && error.isPassing)
        this.retry = setTimeout(() => void this.open(), RETRY_MS);
    }
  }

  /** Edits that still wait go on being sent. */
  leave(): number {
    clearTimeout(this.retry);
    return ++this.visit;
  }

  async submit(): Promise<void> {
    const { open, isSubmitting } = this.state;
    if (!open || isSubmitting) return;
    this.set({ isSubmitting: true, problem: undefined });
    const outcome = await open.sheet.end({ type: "submit" });
    if (outcome.status !== "refused") {
      this.set({ isOver: true });
      return;
    }
    await this.refresh();
    this.set({ isSubmitting: false, problem: `Your answers were not handed in. ${outcome.message}` });
  }

  /** Catches up with other tabs. */
  async refresh(): Promise<void> {
    await this.state.open?.sheet.refresh(() => this.load()).catch(() => undefined);
  }

  private async load(): Promise<AssignmentView<TextView>> {
    const assignment = await api<AssignmentView<TextView>>("GET", `/assignments/${this.assignmentId}`);
    if (assignment.state === "submitted") this.set({ isOver: true });
    return assignment;
  }
}

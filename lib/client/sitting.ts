import type { AssignmentView } from "@/lib/pipeline/annotation/assignment";
import type { Claim, EmptyQueue } from "@/lib/pipeline/annotation/claim";
import type { Outcome } from "@/lib/protocols/edit";
import { AnswerSheet, type Ending } from "./answer-sheet";
import { api, ApiError } from "./api";
import { browserShelf } from "./edit-shelf";
import { type Leftover, senderFor, sendLeftovers } from "./leftovers";
import { SaveState } from "./save-state";
import { Store } from "./store";

const RETRY_MS = 2000;

export interface OpenAssignment {
  assignment: AssignmentView;
  sheet: AnswerSheet;
}

/** What to open first, in place of the next clip in the queue. */
export interface Opening {
  /** A verified clip, to change its chains. */
  reviseItemId?: string;
  assignmentId?: string;
}

/** Word about a clip that is, or was, on screen. */
export interface Report {
  message: string;
  /** Set where the clip needs more work. */
  reopens?: OpenAssignment;
}

export interface SittingState {
  current: OpenAssignment | undefined;
  /** Fetched ahead, so that it can be shown the moment that the current one is handed in. */
  next: OpenAssignment | undefined;
  why: EmptyQueue | undefined;
  /** Why no clip could be opened. */
  error: Error | null;
  reports: readonly Report[];
  /** A change to verified chains has been handed in or discarded, and there is nothing more to do here. */
  isOver: boolean;
}

/** One person's time at the workbench: which clip is on screen, which comes next, and what is still on its way. */
export class Sitting extends Store<SittingState> {
  readonly saving = new SaveState();
  private retry: ReturnType<typeof setTimeout> | undefined;
  /** Counts moves between clips, so that an answer to an earlier move is passed over. */
  private move = 0;
  private unanswered: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly userId: string,
    private readonly projectId: string,
  ) {
    super({ current: undefined, next: undefined, why: undefined, error: null, reports: [], isOver: false });
  }

  async open(opening: Opening = {}): Promise<void> {
    const move = this.leave();
    this.set({ current: undefined, why: undefined });
    try {
      await this.unanswered;
      const leftovers = await sendLeftovers(this.userId);
      if (move !== this.move) return;
      const claim = await this.claim(opening);
      if (move !== this.move) return;
      if (claim.assignment) this.show(this.opened(claim.assignment));
      else this.set({ why: claim.why, next: undefined, error: null });
      this.tellOf(leftovers);
      await this.fetchAhead();
    } catch (error) {
      if (move !== this.move) return;
      this.set({ error: error instanceof Error ? error : new Error(String(error)) });
      const mayPass = error instanceof ApiError && (error.isPassing || error.status === 401);
      if (mayPass) this.retry = setTimeout(() => void this.open(opening), RETRY_MS);
    }
  }

  /** Drops whatever was being fetched. Edits that still wait go on being sent. */
  leave(): number {
    clearTimeout(this.retry);
    return ++this.move;
  }

  /** Submits or skips the current clip. The next one is shown at once; the server's answer follows. */
  async finish(ending: Ending): Promise<void> {
    const { current, next } = this.state;
    if (!current) return;
    const move = this.leave();
    const answered = current.sheet.end(ending).then((outcome) => this.settle(current, outcome));
    this.unanswered = Promise.all([this.unanswered, answered]);
    this.set({ current: undefined, reports: this.state.reports.filter((report) => report.reopens) });

    if (next) {
      const done = current.assignment.progress.done + Number(ending.type === "submit");
      this.show({
        ...next,
        assignment: { ...next.assignment, progress: { ...next.assignment.progress, done } },
      });
    }
    const report = await answered;
    if (move !== this.move) return;
    if (next) await this.begin(next, move);
    else if (report?.reopens) this.reopen(report);
    else if (current.assignment.kind === "revision" && !report) this.set({ isOver: true });
    else await this.open();
  }

  reopen(report: Report): void {
    if (!report.reopens) return;
    this.leave();
    const { current, next, reports } = this.state;
    const others = reports.filter((other) => other !== report);
    this.set({ next: current ?? next, reports: [...others, { message: report.message }] });
    this.show(report.reopens);
  }

  dismiss(report: Report): void {
    this.set({ reports: this.state.reports.filter((other) => other !== report) });
  }

  /** Catches up with other tabs. Where one of them has handed this clip in, it moves on. */
  async refresh(): Promise<void> {
    const { current } = this.state;
    const state = current && (await this.reload(current));
    if (current !== this.state.current || (state !== "submitted" && state !== "skipped")) return;
    this.tell({ message: `“${current?.assignment.clip.key ?? ""}” was ${state} in another tab.` });
    await this.open();
  }

  private async claim({ reviseItemId, assignmentId }: Opening): Promise<Claim> {
    if (reviseItemId)
      return { assignment: await api<AssignmentView>("POST", `/items/${reviseItemId}/revision`) };
    const chosen = assignmentId && (await this.start(assignmentId));
    if (chosen instanceof ApiError) this.tell({ message: chosen.message });
    else if (chosen) return { assignment: chosen };
    return api<Claim>("POST", `/projects/${this.projectId}/claim`);
  }

  /** Returns the refusal where the clip is no longer to be had. */
  private start(assignmentId: string): Promise<AssignmentView | ApiError> {
    return api<AssignmentView>("POST", `/assignments/${assignmentId}/start`).catch((error: unknown) => {
      if (error instanceof ApiError && [404, 409].includes(error.status)) return error;
      throw error;
    });
  }

  /** Makes sure of a clip that was only reserved. If the server cannot be asked, the first edit does the same. */
  private async begin({ assignment, sheet }: OpenAssignment, move: number): Promise<void> {
    const started = await this.start(assignment.id).catch(() => undefined);
    if (move !== this.move) return;
    if (!(started instanceof ApiError)) {
      // Another tab may have worked on it since it was fetched.
      if (started && sheet.isUntouched) await sheet.refresh(() => Promise.resolve(started.answers));
      await this.fetchAhead();
    } else if (sheet.isUntouched) await this.open();
    else this.tell({ message: `${started.message} What you submit on it is kept, but verifies nothing.` });
  }

  private async fetchAhead(): Promise<void> {
    const { current, next } = this.state;
    if (next || current?.assignment.kind !== "normal") return;
    const path = `/projects/${this.projectId}/reservation`;
    // Without it, the next clip is only slower to come.
    const reserved = await api<{ assignment: AssignmentView | null }>("POST", path).catch(() => undefined);
    const assignment = reserved?.assignment;
    if (assignment && current === this.state.current && assignment.id !== current.assignment.id) {
      this.set({ next: this.opened(assignment) });
    }
  }

  private opened(assignment: AssignmentView): OpenAssignment {
    const sheet = new AnswerSheet(
      assignment.answers,
      senderFor(assignment.id),
      browserShelf(this.userId, assignment.id),
    );
    this.saving.follow(sheet.outbox);
    return { assignment, sheet };
  }

  private show(current: OpenAssignment): void {
    const { next } = this.state;
    this.set({
      current,
      next: next?.assignment.id === current.assignment.id ? undefined : next,
      why: undefined,
      error: null,
    });
  }

  private async reload({ assignment, sheet }: OpenAssignment): Promise<AssignmentView["state"] | undefined> {
    let state: AssignmentView["state"] | undefined;
    await sheet
      .refresh(async () => {
        const stored = await api<AssignmentView>("GET", `/assignments/${assignment.id}`);
        state = stored.state;
        return stored.answers;
      })
      .catch(() => undefined);
    return state;
  }

  private async settle(open: OpenAssignment, outcome: Outcome): Promise<Report | undefined> {
    const message = wordOn(open.assignment.clip.key, outcome);
    if (message === undefined) return undefined;
    const isOpen = outcome.status === "refused" && (await this.reload(open)) !== "submitted";
    return this.tell({ message, reopens: isOpen ? open : undefined });
  }

  /** A clash on the clip that is now open is shown on its field; any other is left to the field's history. */
  private tellOf(leftovers: readonly Leftover[]): void {
    const { current } = this.state;
    for (const { assignmentId, edit, outcome } of leftovers) {
      const { id, change } = edit;
      if (outcome.status !== "conflict" || change.type !== "verdict") continue;
      if (assignmentId === current?.assignment.id) current.sheet.addClash({ id, change });
      else void browserShelf(this.userId, assignmentId).remove([edit]);
    }
    const words = leftovers.map(({ edit: { change }, outcome }) => {
      if (change.type === "submit") return wordOn(undefined, outcome);
      return outcome.status === "refused"
        ? `An edit from an earlier visit was not saved. ${outcome.message}`
        : undefined;
    });
    for (const message of new Set(words)) if (message) this.tell({ message });
  }

  private tell(report: Report): Report {
    this.set({ reports: [...this.state.reports, report] });
    return report;
  }
}

function wordOn(clipKey: string | undefined, outcome: Outcome): string | undefined {
  const clip = clipKey === undefined ? "An earlier clip" : `“${clipKey}”`;
  if (outcome.status === "refused") return `${clip} was not handed in. ${outcome.message}`;
  if (outcome.status === "applied" && outcome.overtaken) {
    return `${clip} had gone to someone else, or was changed by them. Your answers are kept, but theirs stand.`;
  }
  return undefined;
}

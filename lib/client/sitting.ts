import type { AssignmentView } from "@/lib/pipeline/annotation/assignment";
import type { Claim, EmptyQueue } from "@/lib/pipeline/annotation/claim";
import type { ShownItem } from "@/lib/pipeline/annotation/shown-item";
import type { ClipView } from "@/lib/pipeline/clip";
import type { Outcome } from "@/lib/protocols/edit";
import { AnswerSheet, type Ending } from "./answer-sheet";
import { api, ApiError } from "./api";
import { browserShelf } from "./edit-shelf";
import { dropLateClashes, senderFor, sendLeftovers } from "./leftovers";
import { whatIsKept, wordOnEnding, wordOnLeftover } from "./outcome-words";
import { SaveState } from "./save-state";
import { Store } from "./store";

const RETRY_MS = 2000;

export interface OpenAssignment<Shown extends ShownItem = ClipView> {
  assignment: AssignmentView<Shown>;
  sheet: AnswerSheet;
}

/** What to open first, in place of the next clip in the queue. */
export interface Opening {
  /** A verified clip, to change its chains. */
  reviseItemId?: string;
  assignmentId?: string;
}

/** Word about a clip that is, or was, on screen. */
export interface Report<Shown extends ShownItem = ClipView> {
  message: string;
  /** Set where the clip needs more work. */
  reopens?: OpenAssignment<Shown>;
}

export interface SittingState<Shown extends ShownItem = ClipView> {
  current: OpenAssignment<Shown> | undefined;
  /** Fetched ahead, so that it can be shown the moment that the current one is handed in. */
  next: OpenAssignment<Shown> | undefined;
  why: EmptyQueue | undefined;
  /** Why no clip could be opened. */
  error: Error | null;
  reports: readonly Report<Shown>[];
  /** The id of a practice clip that has been handed in, until its feedback is dismissed. */
  practised?: string;
  /** A change to verified chains has been handed in or discarded, and there is nothing more to do here. */
  isOver: boolean;
}

function withDone<Shown extends ShownItem>(
  { assignment, sheet }: OpenAssignment<Shown>,
  done: number,
): OpenAssignment<Shown> {
  return { assignment: { ...assignment, progress: { ...assignment.progress, done } }, sheet };
}

function withSettings<Shown extends ShownItem>(
  open: OpenAssignment<Shown>,
  settings = open.assignment.settings,
): OpenAssignment<Shown> {
  const isSame = JSON.stringify(open.assignment.settings) === JSON.stringify(settings);
  return isSame ? open : { ...open, assignment: { ...open.assignment, settings } };
}

/** One person's time at the workbench: which clip is on screen, which comes next, and what is still on its way. */
export class Sitting<Shown extends ShownItem = ClipView> extends Store<SittingState<Shown>> {
  readonly saving = new SaveState();
  private retry: ReturnType<typeof setTimeout> | undefined;
  /** Counts moves between clips, so that an answer to an earlier move is passed over. */
  private move = 0;
  /** As last heard: a lead may change the fields and labels while a clip is open. */
  private settings: AssignmentView["settings"] | undefined;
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
      const leftovers = await sendLeftovers(this.userId, this.saving);
      for (const message of leftovers.map(wordOnLeftover)) if (message) this.tell({ message });
      if (move !== this.move) return;
      const claim = await this.claim(opening);
      if (move !== this.move) return;
      if (claim.assignment) {
        const open = this.opened(claim.assignment);
        for (const { assignmentId, edit, outcome } of leftovers)
          if (assignmentId === open.assignment.id) open.sheet.noteOutcome(edit, outcome);
        this.show(open);
      } else this.set({ why: claim.why, next: undefined, error: null });
      await this.fetchAhead();
      await dropLateClashes(this.userId, leftovers).catch(() => undefined);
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

    if (next) this.show(withDone(next, next.assignment.progress.done + Number(ending.type === "submit")));
    const report = await answered;
    const { id, kind } = current.assignment;
    if (kind === "practice" && ending.type === "submit" && !report) this.set({ practised: id });
    if (move !== this.move) return;
    if (next) await this.begin(next, move);
    else if (report?.reopens) this.reopen(report);
    else if (current.assignment.kind === "revision" && !report) this.set({ isOver: true });
    else await this.open();
  }

  reopen(report: Report<Shown>): void {
    if (!report.reopens) return;
    this.leave();
    const { current, next } = this.state;
    this.set({ next: current ? withDone(current, report.reopens.assignment.progress.done) : next });
    this.show(report.reopens);
  }

  dismissFeedback(): void {
    this.set({ practised: undefined });
  }

  dismiss(report: Report<Shown>): void {
    this.set({ reports: this.state.reports.filter((other) => other !== report) });
  }

  /** Catches up with other tabs. Where one of them has handed this clip in, it moves on. */
  async refresh(): Promise<void> {
    const { current } = this.state;
    const state = current && (await this.reload(current));
    if (!current || current.sheet !== this.state.current?.sheet) return;
    const clip = `“${current.assignment.clip.key}”`;
    if (state === "expired" || state === "released")
      this.tell({ message: `${clip} has gone to someone else. ${whatIsKept(current.assignment)}` });
    if (state !== "submitted" && state !== "sent_back" && state !== "skipped") return;
    const ending = state === "skipped" ? state : "submitted";
    const tooLate = ending === "submitted" && current.sheet.state.refusal !== null;
    const loss = tooLate ? " What you changed here since then is not part of it." : "";
    this.tell({ message: `${clip} was ${ending} in another tab.${loss}` });
    await this.open();
  }

  private async claim({ reviseItemId, assignmentId }: Opening): Promise<Claim<Shown>> {
    if (reviseItemId)
      return { assignment: await api<AssignmentView<Shown>>("POST", `/items/${reviseItemId}/revision`) };
    const chosen = assignmentId && (await this.start(assignmentId));
    if (chosen instanceof ApiError) this.tell({ message: chosen.message });
    else if (chosen) return { assignment: chosen };
    return api<Claim<Shown>>("POST", `/projects/${this.projectId}/claim`);
  }

  /** Returns the refusal where the clip is no longer to be had. */
  private start(assignmentId: string): Promise<AssignmentView<Shown> | ApiError> {
    return api<AssignmentView<Shown>>("POST", `/assignments/${assignmentId}/start`).catch(
      (error: unknown) => {
        if (error instanceof ApiError && [404, 409].includes(error.status)) return error;
        throw error;
      },
    );
  }

  /** Makes sure of a clip that was only reserved. If the server cannot be asked, the first edit does the same. */
  private async begin({ assignment, sheet }: OpenAssignment<Shown>, move: number): Promise<void> {
    const started = await this.start(assignment.id).catch(() => undefined);
    if (move !== this.move) return;
    if (!(started instanceof ApiError)) {
      // Another tab may have worked on it since it was fetched.
      if (started && sheet.isUntouched) await sheet.refresh(() => Promise.resolve(started));
      if (started) this.noteSettings(started);
      await this.fetchAhead();
    } else if (sheet.isUntouched) await this.open();
    else this.tell({ message: `${started.message} ${whatIsKept(assignment)}` });
  }

  private async fetchAhead(): Promise<void> {
    const { current, next } = this.state;
    if (next || current?.assignment.kind !== "normal") return;
    const path = `/projects/${this.projectId}/reservation`;
    // Without it, the next clip is only slower to come.
    const reserved = await api<{ assignment: AssignmentView<Shown> | null }>("POST", path).catch(
      () => undefined,
    );
    const assignment = reserved?.assignment;
    if (assignment && current === this.state.current && assignment.id !== current.assignment.id) {
      this.set({ next: this.opened(assignment) });
    }
  }

  private noteSettings({ settings }: AssignmentView<Shown>): void {
    this.settings = settings;
    const current = this.state.current && withSettings(this.state.current, settings);
    if (current !== this.state.current) this.set({ current });
  }

  private opened(assignment: AssignmentView<Shown>): OpenAssignment<Shown> {
    this.settings = assignment.settings;
    const sheet = new AnswerSheet(
      assignment,
      senderFor(assignment.id),
      browserShelf(this.userId, assignment.id),
    );
    this.saving.follow(sheet.outbox);
    return { assignment, sheet };
  }

  private show(current: OpenAssignment<Shown>): void {
    const { next, reports } = this.state;
    const { id } = current.assignment;
    this.set({
      current: withSettings(current, this.settings),
      next: next?.assignment.id === id ? undefined : next,
      // There is no going back to the clip that is on screen.
      reports: reports.map((report) =>
        report.reopens?.assignment.id === id ? { message: report.message } : report,
      ),
      why: undefined,
      error: null,
    });
  }

  private async reload({
    assignment,
    sheet,
  }: OpenAssignment<Shown>): Promise<AssignmentView["state"] | undefined> {
    let state: AssignmentView["state"] | undefined;
    await sheet
      .refresh(async () => {
        const stored = await api<AssignmentView<Shown>>("GET", `/assignments/${assignment.id}`);
        state = stored.state;
        this.noteSettings(stored);
        return stored;
      })
      .catch(() => undefined);
    return state;
  }

  private async settle(open: OpenAssignment<Shown>, outcome: Outcome): Promise<Report<Shown> | undefined> {
    const message = wordOnEnding(`“${open.assignment.clip.key}”`, outcome);
    if (message === undefined) return undefined;
    const state = outcome.status === "refused" ? await this.reload(open) : "submitted";
    const isOpen = state !== "submitted" && state !== "sent_back";
    return this.tell({ message, reopens: isOpen ? open : undefined });
  }

  private tell(report: Report<Shown>): Report<Shown> {
    const others = this.state.reports.filter(({ message }) => message !== report.message);
    this.set({ reports: [...others, report] });
    return report;
  }
}

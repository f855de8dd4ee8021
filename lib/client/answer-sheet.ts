import type { AssignmentView } from "@/lib/pipeline/annotation/assignment";
import { type Answers, applyEdit, versionsIn } from "@/lib/protocols/answers";
import type { Change, ChangeOf, Edit, Outcome } from "@/lib/protocols/edit";
import type { EditShelf } from "./edit-shelf";
import { Outbox, type SendEdits } from "./outbox";
import { randomId } from "./random-id";
import { Store } from "./store";
import { type Intent, inverseOf } from "./undo";

/** A verdict that lost to one made in another tab. */
export interface Clash extends Edit {
  change: ChangeOf<"verdict">;
}

/** Long enough for an edit to be painted before the work of sending it begins. */
const SEND_DELAY_MS = 40;

export type Ending = ChangeOf<"skip"> | { type: "submit" };

type Stored = Pick<AssignmentView, "answers" | "editIds">;

export interface SheetState {
  answers: Answers;
  clashes: readonly Clash[];
  /** Why the server refused an edit. */
  refusal: string | null;
  undoable: readonly Intent[][];
  redoable: readonly Intent[][];
}

function changeFor(intent: Intent, answers: Answers): Change {
  if (intent.type !== "verdict") return intent;
  const annotation = answers.annotations.find(({ id }) => id === intent.episodeId);
  return { ...intent, basedOn: annotation?.versions[intent.field] ?? null };
}

function onSameField(a: Clash["change"], b: Change): boolean {
  return b.type === "verdict" && b.episodeId === a.episodeId && b.field === a.field;
}

/** One assignment's answers in the browser: an edit shows at once, can be undone, and goes to the outbox. */
export class AnswerSheet extends Store<SheetState> {
  readonly outbox: Outbox;
  private editCount = 0;
  private editIds: string[];
  private readonly endings = new Map<string, (outcome: Outcome) => void>();

  constructor(
    { answers, editIds }: Stored,
    send: SendEdits,
    private readonly shelf: EditShelf,
  ) {
    super({ answers, clashes: [], refusal: null, undoable: [], redoable: [] });
    this.editIds = [...editIds];
    this.outbox = new Outbox(send, shelf, (edit, outcome) => this.settle(edit, outcome));
  }

  get isUntouched(): boolean {
    return this.editCount === 0;
  }

  /** One step for undo, however many intents it holds. */
  change(intents: readonly Intent[]): void {
    if (intents.length === 0) return;
    const inverse = this.make(intents);
    if (inverse.length > 0) this.set({ undoable: [...this.state.undoable, inverse], redoable: [] });
  }

  report(activity: ChangeOf<"activity">): void {
    const edit = { id: randomId(), change: activity };
    const answers = applyEdit(this.state.answers, edit);
    if (answers !== this.state.answers) this.set({ answers });
    this.outbox.add([edit]);
  }

  /** Submits or skips, behind whatever still waits. Resolves when the server has answered, however late. */
  end(ending: Ending): Promise<Outcome> {
    const basedOn = [...versionsIn(this.state.answers), ...this.editIds];
    const edit = { id: randomId(), change: ending.type === "submit" ? { ...ending, basedOn } : ending };
    return new Promise((resolve) => {
      this.endings.set(edit.id, resolve);
      this.outbox.add([edit]);
    });
  }

  /** Takes in what is stored, which has other tabs' work, unless an edit made here could be missing from it. */
  async refresh(load: () => Promise<Stored>): Promise<void> {
    await this.outbox.flush();
    const { editCount } = this;
    if (this.outbox.state.waiting.length > 0) return;
    const { answers, editIds } = await load();
    if (editCount !== this.editCount) return;
    this.editIds = [...editIds];
    this.set({ answers });
  }

  /** Returns what it did, so that the form can go there. */
  undo(): readonly Intent[] {
    const { undoable, redoable } = this.state;
    const step = undoable.at(-1);
    if (step) this.set({ undoable: undoable.slice(0, -1), redoable: [...redoable, this.make(step)] });
    return step ?? [];
  }

  redo(): readonly Intent[] {
    const { undoable, redoable } = this.state;
    const step = redoable.at(-1);
    if (step) this.set({ redoable: redoable.slice(0, -1), undoable: [...undoable, this.make(step)] });
    return step ?? [];
  }

  /** Only a field's latest verdict can be in a clash: it takes the place of any earlier one. */
  noteOutcome({ id, change }: Edit, outcome: Outcome): void {
    if (change.type !== "verdict") return;
    this.dismissClashOn(change);
    if (outcome.status === "conflict") this.set({ clashes: [...this.state.clashes, { id, change }] });
  }

  dismissClashOn(change: Change): void {
    const gone = this.state.clashes.filter((clash) => onSameField(clash.change, change));
    if (gone.length === 0) return;
    this.set({ clashes: this.state.clashes.filter((clash) => !gone.includes(clash)) });
    this.shelf.remove(gone).catch(() => undefined);
  }

  dismissRefusal(): void {
    this.set({ refusal: null });
  }

  private make(intents: readonly Intent[]): Intent[] {
    let { answers } = this.state;
    const inverse: Intent[] = [];
    const edits = intents.map((intent) => {
      const edit = { id: randomId(), change: changeFor(intent, answers) };
      inverse.unshift(...inverseOf(intent, answers));
      answers = applyEdit(answers, edit);
      this.dismissClashOn(edit.change);
      if (intent.type !== "verdict") this.editIds.push(edit.id);
      return edit;
    });
    this.editCount += edits.length;
    this.set({ answers });
    this.outbox.add(edits, SEND_DELAY_MS);
    return inverse;
  }

  private settle({ id, change }: Edit, outcome: Outcome): void {
    const ending = this.endings.get(id);
    if (ending) ending(outcome);
    else if (outcome.status === "refused" && change.type !== "activity")
      this.set({ refusal: outcome.message });
    if (change.type !== "verdict") return;

    this.noteOutcome({ id, change }, outcome);
    // Where later edits of this field are on their way, their outcomes decide what it holds.
    if (
      outcome.status === "conflict" &&
      !this.outbox.state.waiting.some((edit) => onSameField(change, edit.change))
    ) {
      const theirs = { id: outcome.version, change: { ...change, verdict: outcome.verdict } };
      this.set({ answers: applyEdit(this.state.answers, theirs) });
    }
  }
}

import {
  type Answers,
  applyEdit,
  type Change,
  type Edit,
  type Outcome,
  type VerdictChange,
} from "@/lib/protocols/edit";
import type { Verdict } from "@/lib/protocols/verdict";
import type { EditShelf } from "./edit-shelf";
import { Outbox, type SendEdits } from "./outbox";
import { randomId } from "./random-id";
import { Store } from "./store";

/** A change as the form asks for it. The sheet adds the version that it was made on. */
export type Intent = Exclude<Change, VerdictChange> | Omit<VerdictChange, "basedOn">;

/** A verdict that lost to one made in another tab. */
export interface Clash {
  episodeId: string;
  field: string;
  mine: Verdict | null;
}

export interface SheetState {
  answers: Answers;
  clashes: readonly Clash[];
  /** Why the server refused an edit. What is on screen is then no longer what is stored. */
  refusal: string | null;
  undoable: readonly Intent[][];
  redoable: readonly Intent[][];
}

/** The reason under which an added episode is taken away again. */
export const REMOVED = "Removed by the person who added it";

function inverseOf(intent: Intent, answers: Answers): Intent[] {
  const annotation = answers.annotations.find(({ id }) => "episodeId" in intent && id === intent.episodeId);
  switch (intent.type) {
    case "verdict":
      return [{ ...intent, verdict: annotation?.verdicts[intent.field] ?? null }];
    case "addEpisode":
      return [{ type: "rejectEpisode", episodeId: intent.episodeId, reason: REMOVED }];
    case "rejectEpisode":
      return [{ ...intent, reason: annotation?.rejection ?? null }];
    case "unsuitable":
      return [{ ...intent, reason: answers.unsuitable }];
    case "addPerson":
      return [];
  }
}

function changeFor(intent: Intent, answers: Answers): Change {
  if (intent.type !== "verdict") return intent;
  const annotation = answers.annotations.find(({ id }) => id === intent.episodeId);
  return { ...intent, basedOn: annotation?.versions[intent.field] ?? null };
}

function isOn(clash: Clash, change: Intent): boolean {
  return change.type === "verdict" && change.episodeId === clash.episodeId && change.field === clash.field;
}

/** One assignment's answers in the browser: an edit shows at once, can be undone, and goes to the outbox. */
export class AnswerSheet extends Store<SheetState> {
  readonly outbox: Outbox;

  constructor(answers: Answers, send: SendEdits, shelf: EditShelf) {
    super({ answers, clashes: [], refusal: null, undoable: [], redoable: [] });
    this.outbox = new Outbox(send, shelf, (edit, outcome) => this.settle(edit, outcome));
  }

  /** One step for undo, however many intents it holds. */
  change(intents: readonly Intent[]): void {
    const inverse = this.make(intents);
    if (inverse.length > 0) this.set({ undoable: [...this.state.undoable, inverse], redoable: [] });
  }

  /** Takes up edits that an earlier visit left unsent. */
  resume(edits: readonly Edit[]): void {
    this.set({ answers: edits.reduce(applyEdit, this.state.answers) });
    this.outbox.add(edits);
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

  dismiss(clash: Clash): void {
    this.set({ clashes: this.state.clashes.filter((other) => other !== clash) });
  }

  private make(intents: readonly Intent[]): Intent[] {
    let { answers } = this.state;
    const inverse: Intent[] = [];
    const edits = intents.map((intent) => {
      const edit = { id: randomId(), change: changeFor(intent, answers) };
      inverse.unshift(...inverseOf(intent, answers));
      answers = applyEdit(answers, edit);
      return edit;
    });
    const clashes = this.state.clashes.filter((clash) => !intents.some((intent) => isOn(clash, intent)));
    this.set({ answers, clashes });
    this.outbox.add(edits);
    return inverse;
  }

  private settle({ change }: Edit, outcome: Outcome): void {
    if (outcome.status === "refused") this.set({ refusal: outcome.message });
    if (outcome.status !== "conflict" || change.type !== "verdict") return;
    const clash = { episodeId: change.episodeId, field: change.field, mine: change.verdict };
    const theirs = { id: outcome.version, change: { ...change, verdict: outcome.verdict } };
    // Later edits of this field are still on their way, and their outcomes decide what it holds.
    if (this.outbox.state.waiting.some((edit) => isOn(clash, edit.change))) return;
    this.set({
      answers: applyEdit(this.state.answers, theirs),
      clashes: [...this.state.clashes.filter((other) => !isOn(other, change)), clash],
    });
  }
}

import type { FieldValue, Values } from "@/lib/protocols/field";
import { asText, sameValue } from "@/lib/protocols/value";
import { type Annotation, valueUnder, verdictFor } from "@/lib/protocols/verdict";
import type { AnswerSheet } from "./answer-sheet";
import { type EditorAddress, halfTyped, keepHalfTyped } from "./half-typed";
import { Store } from "./store";

/** Someone who types on is saved this often. */
const SAVE_EVERY_MS = 1500;

interface FormState {
  /** What is in the boxes that are being typed in, spaces and all. */
  typed: Readonly<Record<string, string>>;
  /** Sets whose last tick was taken away, which is not the same as saying "none". */
  unticked: readonly string[];
}

function valueOfText(text: string): string | undefined {
  return text.trim() || undefined;
}

/** A study's one form on an answer sheet. Text is kept in the browser at every key, until the server has it. */
export class FormSheet extends Store<FormState> {
  private readonly unsaved = new Set<string>();
  private readonly unconfirmed = new Set<string>();
  private timer: ReturnType<typeof setTimeout> | undefined;

  constructor(
    private readonly assignmentId: string,
    private readonly sheet: AnswerSheet,
  ) {
    super({ typed: {}, unticked: [] });
    sheet.outbox.subscribe(() => this.forgetConfirmed());
  }

  get annotation(): Annotation {
    const [annotation] = this.sheet.state.answers.annotations;
    if (!annotation) throw new Error("A study's item has no form.");
    return annotation;
  }

  /** With what is being typed. */
  get values(): Values {
    const fields = Object.keys({ ...this.annotation.verdicts, ...this.state.typed });
    const entries = fields.map((field) => [field, this.standing(field)] as const);
    return Object.fromEntries(entries.filter(([, value]) => value !== undefined));
  }

  /** "None" is stored as an edit that leaves its field empty, and so gives it a version. */
  get none(): Set<string> {
    const emptied = Object.keys(this.annotation.versions).filter((field) => this.saved(field) === undefined);
    return new Set(emptied.filter((field) => !this.state.unticked.includes(field)));
  }

  textOf(field: string): string {
    return this.state.typed[field] ?? asText(this.saved(field)) ?? "";
  }

  /** Takes up what a closed tab left half typed. */
  recover(fields: readonly string[]): void {
    for (const field of fields) {
      const text = asText(halfTyped(this.addressOf(field)));
      if (text !== undefined) this.type(field, text);
    }
    this.leaveText();
  }

  type(field: string, text: string): void {
    keepHalfTyped(this.addressOf(field), text);
    this.unsaved.add(field);
    this.set({ typed: { ...this.state.typed, [field]: text } });
    this.timer ??= setTimeout(() => this.saveText(), SAVE_EVERY_MS);
  }

  /** Saves what was typed, after which the boxes show what the sheet holds. */
  leaveText(): void {
    this.saveText();
    this.set({ typed: {} });
  }

  answer(field: string, value: FieldValue | undefined): void {
    const others = this.state.unticked.filter((other) => other !== field);
    this.set({ unticked: value === undefined ? [...others, field] : others });
    if (!sameValue(value, this.saved(field))) this.save(field, value);
  }

  sayNone(field: string): void {
    this.set({ unticked: this.state.unticked.filter((other) => other !== field) });
    this.save(field, undefined);
  }

  private standing(field: string): FieldValue | undefined {
    const text = this.state.typed[field];
    return text === undefined ? this.saved(field) : valueOfText(text);
  }

  private saved(field: string): FieldValue | undefined {
    const verdict = this.annotation.verdicts[field];
    return verdict && valueUnder(verdict, undefined);
  }

  private save(field: string, value: FieldValue | undefined): void {
    const verdict = verdictFor(undefined, value);
    this.sheet.change([{ type: "verdict", episodeId: this.annotation.id, field, verdict }]);
  }

  private saveText(): void {
    clearTimeout(this.timer);
    this.timer = undefined;
    for (const field of this.unsaved) {
      const value = this.standing(field);
      if (!sameValue(value, this.saved(field))) this.save(field, value);
      this.unconfirmed.add(field);
    }
    this.unsaved.clear();
    this.forgetConfirmed();
  }

  private forgetConfirmed(): void {
    if (this.sheet.outbox.state.waiting.length > 0) return;
    for (const field of this.unconfirmed)
      if (!this.unsaved.has(field)) keepHalfTyped(this.addressOf(field), undefined);
    this.unconfirmed.clear();
  }

  private addressOf(field: string): EditorAddress {
    return { assignmentId: this.assignmentId, episodeId: this.annotation.id, field };
  }
}

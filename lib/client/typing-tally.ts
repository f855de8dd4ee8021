import type { Conduct } from "@/lib/protocols/care/conduct";

type Counts = Pick<Conduct, "pasted" | "keyed" | "keyedMs">;

/** A longer gap between two keys is thought, and says nothing of how fast someone types. */
const PAUSE_MS = 2000;
const FROM_ELSEWHERE = ["insertFromPaste", "insertFromPasteAsQuotation", "insertFromDrop"];

function withoutSpace(text: string): string {
  return text.replace(/\s/g, "");
}

/**
 * Counts how text gets into a page's boxes. A character is typed only where its own key was pressed just before. An
 * input method, dictation and a phone's suggestions insert text that no single key names, and so count for nothing.
 */
export class TypingTally {
  private counts: Counts = { pasted: 0, keyed: 0, keyedMs: 0 };
  private pressed: string | undefined;
  private lastKeyedAt: number | undefined;
  private ownText = "";

  keyDown({ key, repeat }: Pick<KeyboardEvent, "key" | "repeat">): void {
    this.pressed = repeat ? undefined : key;
  }

  /** Text that was cut, copied or dragged from one of the person's own answers. */
  tookOwn(text: string): void {
    this.ownText = withoutSpace(text);
  }

  inserted({ inputType, data, timeStamp }: Pick<InputEvent, "inputType" | "data" | "timeStamp">): void {
    const { pressed, lastKeyedAt } = this;
    const text = data ?? "";
    const isKeyed = inputType === "insertText" && text.length === 1 && text === pressed;
    this.pressed = undefined;
    this.lastKeyedAt = isKeyed ? timeStamp : undefined;
    if (isKeyed && lastKeyedAt !== undefined && timeStamp - lastKeyedAt <= PAUSE_MS) {
      this.counts.keyed++;
      this.counts.keyedMs += Math.max(0, timeStamp - lastKeyedAt);
    }
    if (FROM_ELSEWHERE.includes(inputType) && withoutSpace(text) !== this.ownText)
      this.counts.pasted += text.length;
  }

  /** What was counted since the last call. */
  take(): Counts {
    const { counts } = this;
    this.counts = { pasted: 0, keyed: 0, keyedMs: 0 };
    return { ...counts, keyedMs: Math.round(counts.keyedMs) };
  }
}

import { type FocusEvent, type KeyboardEvent, type ReactNode, useState } from "react";
import type { Playback } from "@/components/player/playback";
import { Button, keepFocus } from "@/components/ui/button";
import { isComposing } from "@/components/ui/shortcuts";
import { TextInput } from "@/components/ui/text-input";
import type { Cue } from "@/lib/formats/cue";
import { formatTime } from "@/lib/formats/time";
import { MAX_LABEL_LENGTH } from "@/lib/protocols/value";
import { TimeInput } from "../editors/time-input";

interface Props {
  cue: Cue;
  /** The track's own line, where this one has been fixed. */
  original: Cue | undefined;
  playback: Playback;
  /** Null brings the original back. */
  onFix: (cue: Cue | null) => void;
  /** `byKey` is false where the person has already gone elsewhere. */
  onClose: (byKey: boolean) => void;
}

function faultIn({ start, end, text }: Cue): string | undefined {
  if (Number.isNaN(start + end)) return "Enter times such as 0:12.4.";
  if (end < start) return "The line ends before it starts.";
  return text.trim() === "" ? "The line has no text." : undefined;
}

export function LineEditor({ cue, original, playback, onFix, onClose }: Props): ReactNode {
  const [held, setHeld] = useState(cue);
  const fault = faultIn(held);
  const now = (): number => Math.round(playback.state.time * 100) / 100;

  function save(byKey: boolean): void {
    if (fault) return;
    if (held !== cue) onFix({ ...held, text: held.text.trim(), speaker: held.speaker?.trim() || undefined });
    onClose(byKey);
  }

  function restore(): void {
    onFix(null);
    onClose(true);
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (isComposing(event)) return;
    if (event.key === "Escape") onClose(true);
    if (event.key !== "Enter" || event.shiftKey || event.target instanceof HTMLButtonElement) return;
    event.preventDefault();
    save(true);
  }

  function onBlur(event: FocusEvent): void {
    const { currentTarget, relatedTarget } = event;
    if (currentTarget.isConnected && document.hasFocus() && !currentTarget.contains(relatedTarget))
      save(false);
  }

  return (
    <div
      role="group"
      aria-label="Subtitle line"
      data-own-keys
      onKeyDown={onKeyDown}
      onBlur={onBlur}
      className="flex flex-1 flex-col gap-1.5 bg-accent-soft px-3 py-2 text-sm"
    >
      <TextInput
        first
        label="Text of the line"
        value={held.text}
        onChange={(text) => setHeld({ ...held, text })}
      />
      <div className="flex flex-wrap items-center gap-1.5">
        <input
          dir="auto"
          aria-label="Speaker of the line"
          placeholder="Speaker"
          maxLength={MAX_LABEL_LENGTH}
          value={held.speaker ?? ""}
          onChange={(event) => setHeld({ ...held, speaker: event.target.value })}
          className="control w-24 py-0.5"
        />
        <TimeInput
          label="Start"
          seconds={held.start}
          onChange={(start) => setHeld({ ...held, start })}
          onPlayhead={() => setHeld({ ...held, start: now() })}
        />
        <TimeInput
          label="End"
          seconds={held.end}
          onChange={(end) => setHeld({ ...held, end })}
          onPlayhead={() => setHeld({ ...held, end: now() })}
        />
        <Button small variant="primary" onMouseDown={keepFocus} onClick={() => save(true)}>
          Save
        </Button>
        <Button small variant="quiet" onMouseDown={keepFocus} onClick={() => onClose(true)}>
          Cancel
        </Button>
      </div>
      {fault && (
        <p role="alert" className="text-xs text-bad">
          {fault}
        </p>
      )}
      {original && (
        <p className="flex items-center gap-2 text-xs text-muted">
          <span className="user-text flex-1">
            Original: {formatTime(original.start, 1)} {original.speaker} “{original.text}”
          </span>
          <Button small onMouseDown={keepFocus} onClick={restore}>
            Bring it back
          </Button>
        </p>
      )}
    </div>
  );
}

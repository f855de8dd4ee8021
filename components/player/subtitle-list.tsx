"use client";

import clsx from "clsx";
import { memo, type MouseEvent, type ReactNode, useEffect, useRef } from "react";
import type { Cue } from "@/lib/formats/cue";
import { formatTime } from "@/lib/formats/time";
import { type Playback, usePlayback } from "./playback";

/** A seek can land a hair before the time that was asked for. */
const SEEK_ERROR_SECONDS = 0.005;

export function isSpokenAt(cue: Cue, time: number): boolean {
  return cue.start <= time + SEEK_ERROR_SECONDS && time + SEEK_ERROR_SECONDS < cue.end;
}

interface LineProps {
  cue: Cue;
  line: number;
  withSpeaker: boolean;
  playback: Playback;
  selected?: boolean;
  /** Marks a line that differs from the track's own. */
  fixed?: boolean;
  onSelect?: (line: number, extend: boolean) => void;
}

export const SubtitleLine = memo(function SubtitleLine(props: LineProps): ReactNode {
  const { cue, line, withSpeaker, playback, selected, fixed, onSelect } = props;
  const lit = usePlayback(playback, ({ time }) => isSpokenAt(cue, time));
  const element = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (lit || selected) element.current?.scrollIntoView({ block: "nearest" });
  }, [lit, selected]);

  function onClick(event: MouseEvent): void {
    // A drag over words selects them, and is no wish to jump.
    if (getSelection()?.isCollapsed === false) return;
    onSelect?.(line, event.shiftKey);
    if (!event.shiftKey) playback.seek(cue.start);
  }

  return (
    // Not a <button>, whose words cannot be selected in every browser. The keyboard has keys of its own for lines.
    <div
      ref={element}
      role="button"
      tabIndex={-1}
      aria-current={lit || undefined}
      aria-pressed={selected}
      onMouseDown={(event) => event.shiftKey && event.preventDefault()}
      onClick={onClick}
      className={clsx(
        "flex min-w-0 flex-1 cursor-pointer gap-3 border-l-3 py-1 pr-3 pl-2.5 text-sm outline-none",
        selected ? "border-accent" : "border-transparent",
        lit ? "bg-warn-soft" : selected ? "bg-accent-soft" : "hover:bg-well",
      )}
    >
      <span className="w-9 shrink-0 text-muted tabular-nums select-none">{formatTime(cue.start)}</span>
      {withSpeaker && (
        <span dir="auto" className="w-16 shrink-0 truncate font-semibold select-none">
          {cue.speaker}
        </span>
      )}
      <span dir="auto" data-words className="min-w-0 flex-1 text-start wrap-anywhere">
        {cue.text}
      </span>
      {fixed && <span className="text-xs leading-5 text-info select-none">fixed</span>}
    </div>
  );
});

interface ListProps {
  cues: readonly Cue[];
  /** Each line's row. */
  children: (line: Pick<LineProps, "cue" | "line" | "withSpeaker">) => ReactNode;
}

export function SubtitleList({ cues, children }: ListProps): ReactNode {
  if (cues.length === 0) return <p className="p-4 text-sm text-muted">This clip has no subtitles.</p>;
  const withSpeaker = cues.some((cue) => cue.speaker);
  return (
    <ol
      aria-label="Subtitles"
      tabIndex={0}
      className="isolate min-h-0 flex-1 overflow-y-auto py-1 -outline-offset-2"
    >
      {cues.map((cue, line) => (
        <li key={line} className="group relative flex">
          {children({ cue, line, withSpeaker })}
        </li>
      ))}
    </ol>
  );
}

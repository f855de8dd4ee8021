"use client";

import { memo, type ReactNode, useEffect, useRef } from "react";
import type { Cue } from "@/lib/formats/cue";
import { formatTime } from "@/lib/formats/time";
import { keepFocus } from "../ui/button";
import { type Playback, usePlayback } from "./playback";

/** A seek can land a hair before the time that was asked for. */
const SEEK_ERROR_SECONDS = 0.005;

export function isSpokenAt(cue: Cue, time: number): boolean {
  return cue.start <= time + SEEK_ERROR_SECONDS && time + SEEK_ERROR_SECONDS < cue.end;
}

interface LineProps {
  cue: Cue;
  withSpeaker: boolean;
  playback: Playback;
}

const Line = memo(function Line({ cue, withSpeaker, playback }: LineProps): ReactNode {
  const lit = usePlayback(playback, ({ time }) => isSpokenAt(cue, time));
  const element = useRef<HTMLButtonElement>(null);
  useEffect(() => {
    if (lit) element.current?.scrollIntoView({ block: "nearest" });
  }, [lit]);

  return (
    <li>
      <button
        ref={element}
        type="button"
        aria-current={lit || undefined}
        onMouseDown={keepFocus}
        onClick={() => playback.seek(cue.start)}
        className="flex w-full gap-3 px-3 py-1 text-left text-sm -outline-offset-2 hover:bg-well aria-[current]:bg-warn-soft"
      >
        <span className="w-9 shrink-0 text-muted tabular-nums">{formatTime(cue.start)}</span>
        {withSpeaker && <span className="w-16 shrink-0 truncate font-semibold">{cue.speaker}</span>}
        <span dir="auto" className="min-w-0 flex-1 text-start wrap-anywhere">
          {cue.text}
        </span>
      </button>
    </li>
  );
});

export function SubtitleList({ cues, playback }: { cues: readonly Cue[]; playback: Playback }): ReactNode {
  if (cues.length === 0) return <p className="p-4 text-sm text-muted">This clip has no subtitles.</p>;
  const withSpeaker = cues.some((cue) => cue.speaker);
  return (
    <ol aria-label="Subtitles" className="py-1">
      {cues.map((cue, index) => (
        <Line key={index} cue={cue} withSpeaker={withSpeaker} playback={playback} />
      ))}
    </ol>
  );
}

"use client";

import clsx from "clsx";
import type { CSSProperties, PointerEvent, ReactNode } from "react";
import type { Cue } from "@/lib/formats/cue";
import { formatTime } from "@/lib/formats/time";
import { keepFocus } from "../ui/button";
import { type Playback, usePlayback } from "./playback";

/** An episode's anchor, in the lane of its subject. */
export interface Mark {
  id: string;
  lane: string;
  label: string;
  start: number;
  end: number;
  selected: boolean;
}

interface Props {
  playback: Playback;
  duration: number;
  cues: readonly Cue[];
  marks: readonly Mark[];
  onSelect?: (id: string) => void;
}

function percent(time: number, duration: number): number {
  return duration > 0 ? Math.max(0, Math.min(100, (100 * time) / duration)) : 0;
}

function placed({ start, end }: { start: number; end: number }, duration: number): CSSProperties {
  const left = percent(Math.min(start, end), duration);
  return { left: `${left}%`, width: `${percent(Math.max(start, end), duration) - left}%` };
}

function Playhead({ playback, duration }: Pick<Props, "playback" | "duration">): ReactNode {
  const time = usePlayback(playback, (state) => state.time);
  return (
    <div
      role="slider"
      tabIndex={0}
      aria-label="Position in the clip"
      aria-valuemin={0}
      aria-valuemax={duration}
      aria-valuenow={Math.round(time)}
      aria-valuetext={formatTime(time)}
      className="pointer-events-none absolute -inset-y-0.5 -ml-px w-0.5 rounded bg-bad"
      style={{ left: `${percent(time, duration)}%` }}
    />
  );
}

export function Timeline({ playback, duration, cues, marks, onSelect }: Props): ReactNode {
  const lanes = [...new Set(marks.map((mark) => mark.lane))];

  function scrub(event: PointerEvent<HTMLElement>): void {
    const { left, width } = event.currentTarget.getBoundingClientRect();
    playback.seek(((event.clientX - left) / width) * duration);
  }

  return (
    <div className="flex max-h-36 gap-2 overflow-y-auto border-t px-3 py-2 text-xs text-muted">
      <div className="flex w-18 shrink-0 flex-col gap-1">
        {["Speech", ...lanes].map((name, index) => (
          <span key={index} title={name} className="h-5 shrink-0 truncate leading-5">
            {name}
          </span>
        ))}
      </div>
      <div
        data-testid="timeline"
        className="relative flex h-fit min-w-0 flex-1 cursor-pointer touch-none flex-col gap-1"
        onMouseDown={keepFocus}
        onPointerDown={(event) => {
          if (event.target instanceof HTMLButtonElement) return;
          event.currentTarget.setPointerCapture(event.pointerId);
          scrub(event);
        }}
        onPointerMove={(event) => {
          if (event.currentTarget.hasPointerCapture(event.pointerId)) scrub(event);
        }}
      >
        <div className="relative h-5 rounded bg-well">
          {cues.map((cue, index) => (
            <span
              key={index}
              title={cue.text}
              className="absolute inset-y-1 rounded-sm border-r border-well bg-edge"
              style={placed(cue, duration)}
            />
          ))}
        </div>
        {lanes.map((lane) => (
          <div key={lane} className="relative h-5 rounded bg-well/50">
            {marks
              .filter((mark) => mark.lane === lane)
              .map((mark) => (
                <button
                  key={mark.id}
                  type="button"
                  tabIndex={-1}
                  title={mark.label}
                  onClick={() => {
                    onSelect?.(mark.id);
                    playback.playStretch(mark);
                  }}
                  className={clsx(
                    "absolute inset-y-0 min-w-2 truncate rounded px-1.5 text-left font-medium",
                    mark.selected ? "bg-accent text-card" : "bg-line text-ink",
                  )}
                  style={placed(mark, duration)}
                >
                  {mark.label}
                </button>
              ))}
          </div>
        ))}
        <Playhead playback={playback} duration={duration} />
      </div>
    </div>
  );
}

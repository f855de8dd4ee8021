import type { KeyboardEvent, ReactNode } from "react";
import { formatTime } from "@/lib/formats/time";
import { type Playback, usePlayback } from "../playback";
import { HEIGHTS } from "./mark";
import type { View } from "./use-view";

/** Seconds between labels, and the parts that small ticks cut them into. */
const STEPS = [
  ...[0.5, 1, 5, 10].map((seconds) => ({ seconds, parts: 5 })),
  ...[2, 60, 120, 3600].map((seconds) => ({ seconds, parts: 4 })),
  ...[15, 30, 900, 1800].map((seconds) => ({ seconds, parts: 3 })),
  ...[300, 600].map((seconds) => ({ seconds, parts: 5 })),
].sort((a, b) => a.seconds - b.seconds);
const LONGEST_STEP = { seconds: 7200, parts: 4 };
/** In pixels. */
const LABEL = { spacing: 56, width: 40 };

function Ticks({ duration, view: { drawn, scale } }: { duration: number; view: View }): ReactNode {
  const { seconds, parts } = STEPS.find((step) => step.seconds * scale >= LABEL.spacing) ?? LONGEST_STEP;
  const ticks: ReactNode[] = [];
  const apart = seconds / parts;
  for (let index = Math.ceil(drawn.start / apart); index * apart <= drawn.end; index++) {
    const time = (index * seconds) / parts;
    const left = Math.round(time * scale);
    const labelled = index % parts === 0 && (duration - time) * scale >= LABEL.width;
    ticks.push(
      <span
        key={index}
        className={`absolute bottom-0 border-l border-edge ${labelled ? "h-4.5 pl-1 leading-3" : "h-1"}`}
        style={{ left }}
      >
        {labelled && formatTime(time, seconds < 1 ? 1 : 0)}
      </span>,
    );
  }
  return ticks;
}

interface Props {
  playback: Playback;
  duration: number;
}

/** The left and right arrows are page-wide keys already. */
function Slider({ playback, duration, children }: Props & { children: ReactNode }): ReactNode {
  const second = usePlayback(playback, ({ time }) => Math.floor(time));

  function onKeyDown(event: KeyboardEvent): void {
    if (event.key !== "Home" && event.key !== "End") return;
    event.preventDefault();
    playback.seek(event.key === "Home" ? 0 : duration);
  }

  return (
    <div
      role="slider"
      tabIndex={0}
      aria-label="Position in the clip"
      aria-valuemin={0}
      aria-valuemax={duration}
      aria-valuenow={second}
      aria-valuetext={formatTime(second)}
      onKeyDown={onKeyDown}
      className="relative border-b text-[10px] tabular-nums -outline-offset-2"
      style={{ height: HEIGHTS.ruler }}
    >
      {children}
    </div>
  );
}

export function Ruler({ playback, duration, view }: Props & { view: View }): ReactNode {
  return (
    <Slider playback={playback} duration={duration}>
      <Ticks duration={duration} view={view} />
    </Slider>
  );
}

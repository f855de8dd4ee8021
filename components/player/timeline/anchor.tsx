import clsx from "clsx";
import type { PointerEvent, ReactNode } from "react";
import { formatTime } from "@/lib/formats/time";
import type { Stretch } from "../playback";
import type { Grip } from "./drag";
import { boxOf, inside, targetOf } from "./lanes";
import type { Mark } from "./mark";
import type { Gestures } from "./use-gestures";

export function timesOf({ start, end }: Stretch): string {
  return `${formatTime(start, 1)}–${formatTime(end, 1)}`;
}

interface Props {
  mark: Mark;
  duration: number;
  scale: number;
  movable: boolean;
  gestures: Gestures;
  onChoose: (mark: Mark) => void;
}

/** Out of the tab order: the keyboard reaches an anchor through its chain. */
export function Anchor({ mark, duration, scale, movable, gestures, onChoose }: Props): ReactNode {
  const stretch = gestures.preview?.id === mark.id ? gestures.preview : mark;
  const target = targetOf(stretch, duration, scale);
  const bar = boxOf(inside(stretch, duration), scale);
  const isShort = bar.width < target.width;

  const grabBy = (grip: Grip) => (event: PointerEvent) => {
    event.stopPropagation();
    gestures.grab(event, mark, grip);
  };

  return (
    <button
      type="button"
      tabIndex={-1}
      aria-label={`${mark.label}, ${mark.lane}, ${timesOf(stretch)}`}
      aria-current={mark.selected}
      title={`${mark.label} · ${timesOf(stretch)}`}
      onPointerDown={grabBy("whole")}
      onClick={({ detail }) => {
        // A click that no pointer made has a count of 0.
        if (detail === 0 || !gestures.hasDragged()) onChoose(mark);
      }}
      className={clsx(
        "group absolute inset-y-0",
        mark.selected ? "text-card" : "text-accent",
        movable && "cursor-grab touch-none active:cursor-grabbing",
      )}
      style={target}
    >
      <span
        className={clsx(
          "absolute inset-y-0.5 truncate rounded-md border text-left leading-4.5 font-medium",
          mark.selected
            ? "border-accent bg-accent"
            : "border-accent/45 bg-accent-soft group-hover:border-accent",
          !isShort && (movable ? "px-2" : "px-1.5"),
        )}
        style={{ left: bar.left - target.left, width: Math.max(bar.width, 4) }}
      >
        {!isShort && mark.label}
      </span>
      {movable &&
        (["start", "end"] as const).map((grip) => (
          <span
            key={grip}
            data-grip={grip}
            onPointerDown={grabBy(grip)}
            className={clsx(
              "absolute inset-y-0 flex w-2 cursor-ew-resize items-center justify-center",
              grip === "start" ? "left-0" : "right-0",
            )}
          >
            <span
              className={clsx(
                "h-2.5 w-0.5 rounded-full group-hover:opacity-100",
                isShort ? "bg-accent" : "bg-current",
                mark.selected && !isShort ? "opacity-60" : "opacity-0",
              )}
            />
          </span>
        ))}
    </button>
  );
}

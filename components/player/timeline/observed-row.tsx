import clsx from "clsx";
import type { ReactNode } from "react";
import type { Playback } from "../playback";
import { boxOf, inside } from "./lanes";
import { HEIGHTS, type Observed } from "./mark";

interface Props {
  observed: readonly Observed[];
  duration: number;
  scale: number;
  playback: Playback;
}

export function ObservedRow({ observed, duration, scale, playback }: Props): ReactNode {
  return (
    // The Reasoning panel has each of these for the keyboard and for a screen reader.
    <div aria-hidden data-testid="observed" className="relative" style={{ height: HEIGHTS.row }}>
      {observed.map((each) => (
        <span
          key={each.id}
          title={each.text}
          data-lit={each.lit || undefined}
          onPointerDown={(event) => event.stopPropagation()}
          onClick={() => playback.playStretches(inside(each, duration))}
          className={clsx(
            "absolute inset-y-0.5 truncate rounded border-r border-card px-1 leading-5",
            each.lit ? "bg-accent/25 font-medium text-ink" : "bg-well hover:text-ink",
          )}
          style={boxOf(inside(each, duration), scale)}
        >
          {each.id}
        </span>
      ))}
    </div>
  );
}

import { type ReactNode, useLayoutEffect, useRef } from "react";
import type { Playback } from "../playback";

interface Props {
  playback: Playback;
  duration: number;
  scale: number;
}

/** It moves by itself, without a render. */
export function Playhead({ playback, duration, scale }: Props): ReactNode {
  const lineRef = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    function place(): void {
      const x = Math.min(playback.state.time, duration) * scale;
      lineRef.current?.style.setProperty("transform", `translateX(${x}px)`);
    }
    place();
    return playback.subscribe(place);
  }, [playback, duration, scale]);

  return (
    <div
      ref={lineRef}
      data-testid="playhead"
      className="pointer-events-none absolute inset-y-0 -left-px z-20 w-0.5 bg-bad will-change-transform"
    >
      <div className="sticky top-0 -ml-1 h-2 w-2.5 bg-bad [clip-path:polygon(0_0,100%_0,100%_40%,50%_100%,0_40%)]" />
    </div>
  );
}

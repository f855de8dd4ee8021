import { useState } from "react";
import type { Evidence } from "@/lib/protocols/verdict";
import type { Playback } from "../player/playback";
import { rangeBetween } from "./moves";
import type { Rating } from "./use-rating";

/** The ways to give the cursor's field a time range. */
export interface Marking {
  /** Where a range has been begun. */
  from: number | undefined;
  begin: () => void;
  /** At the playhead. One that was not begun runs from the video's start. */
  end: () => void;
  cancel: () => void;
  mark: (range: Evidence) => void;
  markWhole: () => void;
  /** With the last range that was less than the whole video, where there is one. */
  markAgain: (() => void) | undefined;
}

export function useMarking(rating: Rating, playback: Playback): Marking {
  const { duration } = rating.assignment.clip;
  const [from, setFrom] = useState<number>();
  const [last, setLast] = useState<Evidence>();

  function cite(range: Evidence): void {
    setFrom(undefined);
    rating.cite(range);
  }

  function mark(range: Evidence): void {
    setLast(range);
    cite(range);
  }

  return {
    from,
    mark,
    begin: () => setFrom(playback.state.time),
    end: () =>
      mark(rangeBetween(from ?? 0, playback.state.time, { duration, isPlaying: playback.state.playing })),
    cancel: () => setFrom(undefined),
    markWhole: () => cite({ start: 0, end: duration }),
    markAgain: last && (() => cite(last)),
  };
}

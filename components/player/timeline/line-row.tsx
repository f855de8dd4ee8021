import clsx from "clsx";
import { type ReactNode, useMemo } from "react";
import type { Cue } from "@/lib/formats/cue";
import { type Playback, usePlayback } from "../playback";
import { HEIGHTS } from "./mark";
import { Strip, type Surface } from "./strip";
import type { View } from "./use-view";

/** In pixels: a line this wide shows its text. */
const ROOM_FOR_TEXT = 60;
const HEIGHT = HEIGHTS.lines - 4;

function paintLines({ context, height, ratio, start, pixelsPerSecond }: Surface, cues: readonly Cue[]): void {
  for (const cue of cues) {
    const width = Math.max(1, Math.round((cue.end - cue.start) * pixelsPerSecond - ratio));
    const left = Math.round((cue.start - start) * pixelsPerSecond);
    // Slivers come in thousands, and a plain rectangle is much the quickest to fill.
    if (width < 4 * ratio) {
      context.fillRect(left, 0, width, height);
      continue;
    }
    context.beginPath();
    context.roundRect(left, 0, width, height, 4 * ratio);
    context.fill();
  }
}

interface Props {
  cues: readonly Cue[];
  duration: number;
  playback: Playback;
  view: View;
}

/** Only lines with room for their text are elements, so that thousands cost no more than a dozen. */
export function LineRow({ cues, duration, playback, view: { drawn, scale } }: Props): ReactNode {
  const { start, end } = drawn;
  const { narrow, roomy } = useMemo(() => {
    const near = cues.filter((cue) => cue.end > start && cue.start < end);
    const hasRoom = (cue: Cue): boolean => (cue.end - cue.start) * scale >= ROOM_FOR_TEXT;
    return { narrow: near.filter((cue) => !hasRoom(cue)), roomy: near.filter(hasRoom) };
  }, [cues, start, end, scale]);
  const spoken = usePlayback(playback, ({ time }) =>
    roomy.findLastIndex((cue) => cue.start <= time && time < cue.end),
  );

  return (
    // The list of subtitles says all of this to a screen reader.
    <div aria-hidden className="relative flex items-center overflow-x-clip" style={{ height: HEIGHTS.lines }}>
      <Strip
        data={narrow}
        paint={paintLines}
        drawn={drawn}
        scale={scale}
        height={HEIGHT}
        className="text-edge/60"
      />
      {roomy.map((cue, index) => (
        <span
          key={index}
          dir="auto"
          title={cue.speaker ? `${cue.speaker}: ${cue.text}` : cue.text}
          className={clsx(
            "absolute truncate rounded border px-1 text-ink",
            index === spoken ? "border-warn/50 bg-warn-soft" : "border-transparent bg-edge/60",
          )}
          style={{
            left: cue.start * scale,
            width: (Math.min(cue.end, duration) - cue.start) * scale - 1,
            height: HEIGHT,
          }}
        >
          {cue.text}
        </span>
      ))}
    </div>
  );
}

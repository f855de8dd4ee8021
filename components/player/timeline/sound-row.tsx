import type { ReactNode } from "react";
import { loudestBetween, LOUDEST, type Peaks } from "@/lib/formats/peaks";
import { HEIGHTS } from "./mark";
import { Strip, type Surface } from "./strip";
import type { Sound } from "./use-sound";
import { MARGIN, NAMES_WIDTH, type View } from "./use-view";

function paintWaveform(
  { context, width, height, ratio, start, pixelsPerSecond }: Surface,
  peaks: Peaks,
): void {
  const bar = Math.max(1, Math.round(ratio));
  const pitch = 2 * bar;
  // Bars keep their places in the clip, wherever the canvas begins.
  for (let x = -(Math.round(start * pixelsPerSecond) % pitch); x < width; x += pitch) {
    const level = loudestBetween(peaks, start + x / pixelsPerSecond, start + (x + pitch) / pixelsPerSecond);
    const arm = Math.round(((level / LOUDEST) * (height - bar)) / 2);
    context.fillRect(x, Math.floor((height - bar) / 2) - arm, bar, 2 * arm + bar);
  }
}

export function SoundRow({ sound, view }: { sound: Sound | undefined; view: View }): ReactNode {
  return (
    <div data-testid="sound" className="relative flex items-center" style={{ height: HEIGHTS.sound }}>
      {!sound && <div className="h-px w-full bg-line" />}
      {sound && "peaks" in sound && (
        <Strip
          data={sound.peaks}
          paint={paintWaveform}
          drawn={view.drawn}
          scale={view.scale}
          height={HEIGHTS.sound - 4}
          className="text-muted"
        />
      )}
      {sound && "absence" in sound && (
        <p
          title={sound.absence}
          className="sticky truncate"
          style={{
            left: NAMES_WIDTH + MARGIN.left,
            maxWidth: `calc(100cqw - ${NAMES_WIDTH + MARGIN.right}px)`,
          }}
        >
          {sound.absence}
        </p>
      )}
    </div>
  );
}

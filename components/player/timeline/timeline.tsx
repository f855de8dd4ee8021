"use client";

import { memo, type ReactNode, useEffect, useEffectEvent, useRef } from "react";
import { keepFocus } from "@/components/ui/button";
import type { Cue } from "@/lib/formats/cue";
import type { ClipView } from "@/lib/pipeline/clip";
import type { Playback, Stretch } from "../playback";
import { Anchor, timesOf } from "./anchor";
import { boxOf, inside, lanesOf } from "./lanes";
import { LineRow } from "./line-row";
import { HEIGHTS, type Mark, type Observed } from "./mark";
import { Names } from "./names";
import { ObservedRow } from "./observed-row";
import { Playhead } from "./playhead";
import { Ruler } from "./ruler";
import { SoundRow } from "./sound-row";
import { useGestures } from "./use-gestures";
import { useSound } from "./use-sound";
import { MARGIN, NAMES_WIDTH, useView } from "./use-view";

interface Props {
  clip: ClipView;
  playback: Playback;
  cues: readonly Cue[];
  marks: readonly Mark[];
  observed: readonly Observed[];
  /** What the focused field rests on. */
  evidence: readonly Stretch[];
  onSelect?: (id: string) => void;
  /** With it, anchors can be dragged. */
  onMove?: (id: string, stretch: Stretch) => void;
}

/** What the names and the fixed rows cover, so that an anchor is not scrolled to under them. */
const COVERED = {
  scrollPaddingTop: HEIGHTS.ruler + HEIGHTS.sound + HEIGHTS.lines,
  scrollPaddingLeft: NAMES_WIDTH + MARGIN.left,
};

/** Lines up a dragged anchor with the sound and the subtitles, and gives its times on the side with more room. */
function Guide({ stretch, scale, late }: { stretch: Stretch; scale: number; late: boolean }): ReactNode {
  return (
    <div
      className="pointer-events-none absolute inset-y-0 z-20 border-x border-accent bg-accent/5"
      style={boxOf(stretch, scale)}
    >
      <div className={`sticky top-0.5 flex ${late ? "justify-end" : ""}`}>
        <output
          className="sticky right-1 rounded bg-ink px-1.5 py-0.5 font-medium whitespace-nowrap text-card tabular-nums"
          style={{ left: COVERED.scrollPaddingLeft }}
        >
          {timesOf(stretch)}
        </output>
      </div>
    </div>
  );
}

function ClipTimeline({
  clip,
  playback,
  cues,
  marks,
  observed,
  evidence,
  onSelect,
  onMove,
}: Props): ReactNode {
  const { duration } = clip;
  const scrollerRef = useRef<HTMLDivElement>(null);
  const heldRef = useRef(false);
  const view = useView(scrollerRef, heldRef, playback, duration);
  const gestures = useGestures(heldRef, { playback, duration, cues, view, onMove });
  const sound = useSound(clip, playback);
  const { scale } = view;
  const { preview } = gestures;
  const lanes = lanesOf(marks, duration, scale);

  const selected = marks.find((mark) => mark.selected);
  const selectedRow = lanes
    .flatMap((lane) => lane.rows)
    .findIndex((row) => selected && row.includes(selected));
  const measured = scale > 0;
  const revealSelected = useEffectEvent(() => {
    const anchor = scrollerRef.current?.querySelector("[aria-current=true]");
    anchor?.scrollIntoView({ block: "nearest", inline: "nearest" });
  });
  useEffect(() => revealSelected(), [selected?.id, selectedRow, measured]);

  function choose(mark: Mark): void {
    onSelect?.(mark.id);
    playback.playStretches(inside(mark, duration));
  }

  return (
    <div
      ref={scrollerRef}
      role="group"
      aria-label="Timeline"
      onMouseDown={keepFocus}
      className="@container isolate h-full overflow-y-auto overscroll-contain text-xs text-muted select-none"
      style={{ ...COVERED, overflowX: view.zoomed ? "scroll" : "hidden" }}
    >
      {measured && (
        <div className="flex min-h-full w-max">
          <Names lanes={lanes} view={view} hasObserved={observed.length > 0} />
          <div
            data-testid="timeline"
            onPointerDown={gestures.scrub}
            className="relative cursor-pointer"
            style={{ width: duration * scale, marginLeft: MARGIN.left, marginRight: MARGIN.right }}
          >
            <div className="sticky top-0 z-10 touch-none bg-card">
              {evidence.map((stretch, index) => (
                <div
                  key={index}
                  data-testid="evidence"
                  className="absolute bottom-0 min-w-0.5 border-t-2 border-accent bg-accent/18"
                  style={{ ...boxOf(inside(stretch, duration), scale), top: HEIGHTS.ruler - 1 }}
                />
              ))}
              <Ruler playback={playback} duration={duration} view={view} />
              <SoundRow sound={sound} view={view} />
              <LineRow cues={cues} duration={duration} playback={playback} view={view} />
            </div>
            {observed.length > 0 && <ObservedRow {...{ observed, duration, scale, playback }} />}
            {lanes.map(({ name, rows }) => (
              <div key={name} className="relative">
                <div className="absolute inset-x-0 inset-y-0.5 rounded-md bg-well/55" />
                {rows.map((row, index) => (
                  <div key={index} className="relative" style={{ height: HEIGHTS.row }}>
                    {row.map((mark) => (
                      <Anchor
                        key={mark.id}
                        mark={mark}
                        duration={duration}
                        scale={scale}
                        movable={onMove !== undefined}
                        gestures={gestures}
                        onChoose={choose}
                      />
                    ))}
                  </div>
                ))}
              </div>
            ))}
            <Playhead playback={playback} duration={duration} scale={scale} />
            {preview && <Guide stretch={preview} scale={scale} late={preview.start > duration / 2} />}
          </div>
        </div>
      )}
    </div>
  );
}

/** Fills a box of `timelineHeight`. Each clip starts with all of it in view. */
export const Timeline = memo(function Timeline(props: Props): ReactNode {
  return <ClipTimeline key={props.clip.id} {...props} />;
});

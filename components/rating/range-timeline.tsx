import { type PointerEvent, type ReactNode, useRef, useState } from "react";
import type { Cue } from "@/lib/formats/cue";
import { type Playback, type Stretch, usePlayback } from "../player/playback";
import { Anchor, timesOf } from "../player/timeline/anchor";
import { boxOf } from "../player/timeline/lanes";
import { HEIGHTS, type Mark } from "../player/timeline/mark";
import { Name, Zoom } from "../player/timeline/names";
import { Playhead } from "../player/timeline/playhead";
import { Ruler } from "../player/timeline/ruler";
import { SoundRow } from "../player/timeline/sound-row";
import { useGestures } from "../player/timeline/use-gestures";
import { useSound } from "../player/timeline/use-sound";
import { MARGIN, NAMES_WIDTH, useView, type View } from "../player/timeline/use-view";
import { keepFocus } from "../ui/button";
import { rangeBetween } from "./moves";
import type { Marking } from "./use-marking";
import type { Rating } from "./use-rating";

const NO_CUES: readonly Cue[] = [];
const LANE_HEIGHT = HEIGHTS.row;
/** A press that moves less than this is a click. */
const SLACK_PIXELS = 4;

interface Props {
  rating: Rating;
  marking: Marking;
  playback: Playback;
}

function Sketch({ range, scale }: { range: Stretch; scale: number }): ReactNode {
  return (
    <div
      className="pointer-events-none absolute inset-y-0.5 rounded-md border border-dashed border-accent bg-accent/15"
      style={boxOf(range, scale)}
    />
  );
}

/** From where I was pressed to the playhead. */
function BegunRange({
  from,
  duration,
  scale,
  playback,
}: {
  from: number;
  duration: number;
  scale: number;
  playback: Playback;
}): ReactNode {
  const time = usePlayback(playback, (state) => state.time);
  return (
    <Sketch range={rangeBetween(from, time, { duration, isPlaying: playback.state.playing })} scale={scale} />
  );
}

/** Dragging over it marks a range. */
function Lane({
  rating,
  marking,
  playback,
  view,
  children,
}: Props & { view: View; children: ReactNode }): ReactNode {
  const { duration } = rating.assignment.clip;
  const [drag, setDrag] = useState<{ from: number; to: number }>();
  const isDrawn = drag && Math.abs(drag.to - drag.from) * view.scale >= SLACK_PIXELS;
  const drawn = isDrawn ? rangeBetween(drag.from, drag.to, { duration, isPlaying: false }) : undefined;

  function press(event: PointerEvent): void {
    if (event.button !== 0 || !rating.field) return;
    event.stopPropagation();
    event.currentTarget.setPointerCapture(event.pointerId);
    const time = view.reach(event.clientX);
    setDrag({ from: time, to: time });
    playback.seek(time);
  }

  function move(event: PointerEvent): void {
    if (!drag) return;
    const to = view.reach(event.clientX);
    setDrag({ ...drag, to });
    playback.seek(to);
  }

  function release(): void {
    setDrag(undefined);
    if (drawn) marking.mark(drawn);
  }

  return (
    <div
      data-testid="ranges"
      onPointerDown={press}
      onPointerMove={move}
      onPointerUp={release}
      onPointerCancel={() => setDrag(undefined)}
      className="relative cursor-crosshair touch-none rounded-md bg-well"
      style={{ height: LANE_HEIGHT }}
    >
      {rating.field && rating.ranges.length === 0 && (
        <p className="truncate px-2" style={{ lineHeight: `${LANE_HEIGHT}px` }}>
          Drag here to mark a time range for {rating.field.label}
        </p>
      )}
      {children}
      {drawn && <Sketch range={drawn} scale={view.scale} />}
      {marking.from !== undefined && (
        <BegunRange from={marking.from} duration={duration} scale={view.scale} playback={playback} />
      )}
    </div>
  );
}

/** The sound, and the time ranges of the question that the cursor is on. */
export function RangeTimeline(props: Props): ReactNode {
  const { rating, playback } = props;
  const { ranges, field } = rating;
  const { clip } = rating.assignment;
  const { duration } = clip;
  const scrollerRef = useRef<HTMLDivElement>(null);
  const heldRef = useRef(false);
  const view = useView(scrollerRef, heldRef, playback, duration);
  const sound = useSound(clip, playback);
  const marks = ranges.map(({ start, end }): Mark => {
    return {
      id: `${start} ${end}`,
      lane: field?.label ?? "",
      label: timesOf({ start, end }),
      start,
      end,
      selected: true,
    };
  });

  function onMove(id: string, { start, end }: Stretch): void {
    const moved = ranges.filter((_, index) => marks[index]?.id === id);
    if (moved.length > 0) rating.replaceRanges(moved, { start, end });
  }
  const gestures = useGestures(heldRef, { playback, duration, cues: NO_CUES, view, onMove });
  const { scale } = view;

  return (
    <div
      ref={scrollerRef}
      role="group"
      aria-label="Timeline"
      onMouseDown={keepFocus}
      className="@container isolate shrink-0 overflow-y-hidden text-xs text-muted select-none"
      style={{
        height: HEIGHTS.ruler + HEIGHTS.sound + LANE_HEIGHT + HEIGHTS.foot,
        overflowX: view.zoomed ? "scroll" : "hidden",
      }}
    >
      {scale > 0 && (
        <div className="flex w-max">
          <div className="sticky left-0 z-30 shrink-0 bg-card" style={{ width: NAMES_WIDTH }}>
            <Zoom view={view} />
            <Name name="Sound" height={HEIGHTS.sound} />
            <Name name="Evidence" height={LANE_HEIGHT} />
          </div>
          <div
            onPointerDown={gestures.scrub}
            className="relative cursor-pointer touch-none"
            style={{ width: duration * scale, marginLeft: MARGIN.left, marginRight: MARGIN.right }}
          >
            <Ruler playback={playback} duration={duration} view={view} />
            <SoundRow sound={sound} view={view} />
            <Lane {...props} view={view}>
              {marks.map((mark) => (
                <Anchor
                  key={mark.id}
                  {...{ mark, duration, scale, gestures }}
                  movable
                  onChoose={(chosen) => playback.playStretches(chosen)}
                />
              ))}
            </Lane>
            <Playhead playback={playback} duration={duration} scale={scale} />
          </div>
        </div>
      )}
    </div>
  );
}

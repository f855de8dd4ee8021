import { type PointerEvent as ReactPointerEvent, type RefObject, useEffect, useRef, useState } from "react";
import type { Cue } from "@/lib/formats/cue";
import type { Playback, Stretch } from "../playback";
import { dragged, type Grip } from "./drag";
import { inside } from "./lanes";
import type { Mark } from "./mark";
import type { View } from "./use-view";

const SNAP_PIXELS = 5;
/** A press that moves less than this is a click. */
const SLACK_PIXELS = 3;

/** An anchor on its way. */
export interface Preview extends Stretch {
  id: string;
}

export interface Gestures {
  preview: Preview | undefined;
  scrub: (event: ReactPointerEvent) => void;
  grab: (event: ReactPointerEvent, mark: Mark, grip: Grip) => void;
  /** Whether the last press on an anchor dragged it, so that the click which follows means nothing. */
  hasDragged: () => boolean;
}

interface Options {
  playback: Playback;
  duration: number;
  cues: readonly Cue[];
  view: View;
  onMove: ((id: string, stretch: Stretch) => void) | undefined;
}

/** What a held pointer does: it seeks, or it drags an anchor. */
export function useGestures(heldRef: RefObject<boolean>, options: Options): Gestures {
  const { playback, duration, cues, view } = options;
  const [preview, setPreview] = useState<Preview>();
  const draggedRef = useRef(false);
  const listeningRef = useRef<AbortController>(undefined);
  // A gesture outlasts the render that began it.
  const latestRef = useRef(options);
  useEffect(() => {
    latestRef.current = options;
  });
  useEffect(() => () => listeningRef.current?.abort(), []);

  /** Follows the pointer until it is let go. Escape ends it early, and puts the playhead back. */
  function hold(
    press: ReactPointerEvent,
    move: (time: number, clientX: number) => void,
    end?: (kept: boolean) => void,
  ): void {
    const before = playback.state.time;
    const listening = new AbortController();
    const listen = { signal: listening.signal, capture: true };
    listeningRef.current?.abort();
    listeningRef.current = listening;
    heldRef.current = true;
    press.currentTarget.setPointerCapture(press.pointerId);

    function finish(kept: boolean): void {
      listening.abort();
      heldRef.current = false;
      if (!kept) playback.seek(before);
      end?.(kept);
    }
    function onPointerMove({ isPrimary, clientX }: PointerEvent): void {
      if (isPrimary) move(latestRef.current.view.reach(clientX), clientX);
    }
    function onKeyDown(event: KeyboardEvent): void {
      if (event.key !== "Escape") return;
      event.stopPropagation();
      finish(false);
    }
    window.addEventListener("pointermove", onPointerMove, listen);
    window.addEventListener("pointerup", () => finish(true), listen);
    window.addEventListener("pointercancel", () => finish(false), listen);
    window.addEventListener("keydown", onKeyDown, listen);
  }

  function scrub(press: ReactPointerEvent): void {
    if (press.button !== 0 || !press.isPrimary) return;
    hold(press, (time) => playback.seek(time));
    playback.seek(view.reach(press.clientX));
  }

  function grab(press: ReactPointerEvent, mark: Mark, grip: Grip): void {
    draggedRef.current = false;
    if (!options.onMove || press.button !== 0 || !press.isPrimary) return;
    const from = { x: press.clientX, time: view.reach(press.clientX) };
    const magnets = [playback.state.time, ...cues.flatMap((cue) => [cue.start, cue.end])];
    let landing: Stretch = mark;

    function move(time: number, clientX: number): void {
      if (!draggedRef.current && Math.abs(clientX - from.x) < SLACK_PIXELS) return;
      draggedRef.current = true;
      const reach = SNAP_PIXELS / latestRef.current.view.scale;
      landing = dragged(inside(mark, duration), grip, time - from.time, { duration, magnets, reach });
      setPreview({ id: mark.id, ...landing });
      if (playback.state.playing) playback.toggle();
      playback.seek(grip === "end" ? landing.end : landing.start);
    }
    hold(press, move, (kept) => {
      setPreview(undefined);
      const changed = landing.start !== mark.start || landing.end !== mark.end;
      if (kept && changed) latestRef.current.onMove?.(mark.id, landing);
    });
  }

  return { preview, scrub, grab, hasDragged: () => draggedRef.current };
}

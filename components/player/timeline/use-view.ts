import { type RefObject, useEffect, useEffectEvent, useLayoutEffect, useState } from "react";
import { flushSync } from "react-dom";
import type { Playback, Stretch } from "../playback";

/** In pixels: the column of names, and the space on either side of the track. */
export const NAMES_WIDTH = 80;
export const MARGIN = { left: 6, right: 12 };

/** In pixels a second: a frame is about eight pixels wide. */
const CLOSEST_SCALE = 240;
const WHEEL_PIXELS_TO_DOUBLE = 120;
/** Where the playhead is put when it has left the view, as a share of the width. */
const LEAD_IN = 0.1;
/** More than playing moves between two looks at the time. */
const JUMP_SECONDS = 0.5;

export interface View {
  /** In pixels a second; 0 until the timeline has been measured. */
  scale: number;
  /** What is in sight and a screenful to either side. Nothing beyond it is drawn. */
  drawn: Stretch;
  zoomed: boolean;
  canZoomIn: boolean;
  /** About `x`, in pixels from the view's left; or else about the playhead, if it is in sight. */
  zoomBy: (factor: number, x?: number) => void;
  /** The time under a pointer. One held beyond either side scrolls the view. */
  reach: (clientX: number) => number;
}

function trackLeft(scroller: HTMLElement): number {
  return scroller.getBoundingClientRect().left + NAMES_WIDTH + MARGIN.left;
}

/** Zoom and scroll. The view follows the playhead, except while a pointer is `held` on the track. */
export function useView(
  scrollerRef: RefObject<HTMLElement | null>,
  heldRef: RefObject<boolean>,
  playback: Playback,
  duration: number,
): View {
  const [width, setWidth] = useState(0);
  const [zoom, setZoom] = useState(1);
  const [screenful, setScreenful] = useState(0);
  const fittingScale = duration > 0 ? width / duration : 0;
  const mostZoom = fittingScale > 0 ? Math.max(1, CLOSEST_SCALE / fittingScale) : 1;
  const scale = fittingScale * zoom;
  const inSight = (x: number): boolean => x >= 0 && x <= width;

  function zoomBy(factor: number, x?: number): void {
    const scroller = scrollerRef.current;
    if (!scroller || width === 0) return;
    const next = Math.max(1, Math.min(zoom * factor, mostZoom));
    const playhead = playback.state.time * scale - scroller.scrollLeft;
    const pivot = x ?? (inSight(playhead) ? playhead : width / 2);
    const left = Math.max(0, ((scroller.scrollLeft + pivot) * next) / zoom - pivot);
    // The track has to be wider before it can scroll further.
    flushSync(() => {
      setZoom(next);
      setScreenful(Math.floor(Math.min(left / width, next - 1)));
    });
    scroller.scrollTo({ left });
  }

  function reach(clientX: number): number {
    const scroller = scrollerRef.current;
    if (!scroller || scale === 0) return 0;
    const x = clientX - trackLeft(scroller);
    if (!inSight(x)) scroller.scrollBy({ left: (x < 0 ? x : x - width) / 2 });
    return (scroller.scrollLeft + x) / scale;
  }

  const onScroll = useEffectEvent((scroller: HTMLElement) => {
    if (width > 0) setScreenful(Math.floor(scroller.scrollLeft / width));
  });

  const onWheel = useEffectEvent((scroller: HTMLElement, event: WheelEvent) => {
    if (!event.ctrlKey && !event.metaKey) return;
    event.preventDefault();
    const doublings = Math.max(-1, Math.min(-event.deltaY / WHEEL_PIXELS_TO_DOUBLE, 1));
    zoomBy(2 ** doublings, Math.max(0, event.clientX - trackLeft(scroller)));
  });

  const onTime = useEffectEvent((scroller: HTMLElement, before: number) => {
    const { time, playing } = playback.state;
    if (zoom === 1 || heldRef.current || time === before) return;
    const { scrollLeft } = scroller;
    if (inSight(time * scale - scrollLeft)) return;
    // Someone who scrolled away from a playing clip is left to look.
    const away = playing && !inSight(before * scale - scrollLeft) && Math.abs(time - before) < JUMP_SECONDS;
    if (!away) scroller.scrollTo({ left: time * scale - width * LEAD_IN });
  });

  useLayoutEffect(() => {
    const scroller = scrollerRef.current;
    if (!scroller) return;
    const observer = new ResizeObserver(([entry]) => {
      const room = Math.floor(entry?.contentRect.width ?? 0) - NAMES_WIDTH - MARGIN.left - MARGIN.right;
      setWidth(Math.max(0, room));
    });
    observer.observe(scroller);
    return () => observer.disconnect();
  }, [scrollerRef]);

  useEffect(() => {
    const scroller = scrollerRef.current;
    if (!scroller) return;
    const listening = new AbortController();
    const { signal } = listening;
    scroller.addEventListener("scroll", () => onScroll(scroller), { signal });
    // React's own wheel listener is passive, and could not stop the browser from zooming the page.
    scroller.addEventListener("wheel", (event) => onWheel(scroller, event), { signal, passive: false });
    let before = playback.state.time;
    const unsubscribe = playback.subscribe(() => {
      onTime(scroller, before);
      before = playback.state.time;
    });
    return () => {
      listening.abort();
      unsubscribe();
    };
  }, [scrollerRef, playback]);

  const seconds = duration / zoom;
  const drawn = {
    start: Math.max(0, (screenful - 1) * seconds),
    end: Math.min(duration, (screenful + 3) * seconds),
  };
  return { scale, drawn, zoomed: zoom > 1, canZoomIn: zoom < mostZoom, zoomBy, reach };
}

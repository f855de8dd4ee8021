import type { Stretch } from "../playback";
import type { Mark } from "./mark";

export interface Box {
  left: number;
  width: number;
}

export interface Lane {
  name: string;
  /** Marks that would cover each other go on different rows. */
  rows: Mark[][];
}

/** The least that a pointer is asked to hit, in pixels. */
const LEAST_WIDTH = 24;

/** A draft's times may be backwards, or outside the clip. */
export function inside({ start, end }: Stretch, duration: number): Stretch {
  const kept = (time: number): number => Math.max(0, Math.min(time, duration));
  return { start: kept(Math.min(start, end)), end: kept(Math.max(start, end)) };
}

/** `scale` is in pixels a second. */
export function boxOf({ start, end }: Stretch, scale: number): Box {
  return { left: start * scale, width: (end - start) * scale };
}

/** Where a stretch can be pressed: a short one gets room on either side. */
export function targetOf(stretch: Stretch, duration: number, scale: number): Box {
  const box = boxOf(inside(stretch, duration), scale);
  if (box.width >= LEAST_WIDTH) return box;
  const left = box.left - (LEAST_WIDTH - box.width) / 2;
  return { left: Math.max(0, Math.min(left, duration * scale - LEAST_WIDTH)), width: LEAST_WIDTH };
}

export function lanesOf(marks: readonly Mark[], duration: number, scale: number): Lane[] {
  return [...new Set(marks.map((mark) => mark.lane))].map((name) => {
    const rows: { marks: Mark[]; right: number }[] = [];
    const placed = marks
      .filter((mark) => mark.lane === name)
      .map((mark) => ({ mark, ...targetOf(mark, duration, scale) }))
      .sort((a, b) => a.left - b.left);
    for (const { mark, left, width } of placed) {
      // Half a pixel of grace, for anchors that only touch.
      let row = rows.find(({ right }) => right <= left + 0.5);
      if (!row) rows.push((row = { marks: [], right: 0 }));
      row.marks.push(mark);
      row.right = left + width;
    }
    return { name, rows: rows.map((row) => row.marks) };
  });
}

/** The lanes, and a row more wherever one subject's anchors overlap: what to give `timelineHeight`. */
export function countRows(marks: readonly Mark[], duration: number): number {
  const millisecondsAsPixels = 1000;
  return lanesOf(marks, duration, millisecondsAsPixels).flatMap((lane) => lane.rows).length;
}

import type { Stretch } from "../playback";

/** The part of an anchor that is held. */
export type Grip = "start" | "end" | "whole";

export interface Surroundings {
  duration: number;
  /** The times that an edge snaps to, from within `reach` seconds. */
  magnets: readonly number[];
  reach: number;
}

const SHORTEST = 0.1;

function rounded(time: number, steps: 10 | 1000): number {
  return Math.round(time * steps) / steps;
}

function between(time: number, least: number, most: number): number {
  return rounded(Math.max(least, Math.min(time, most)), 1000);
}

/** How far the nearest magnet pulls any of the edges; undefined where none is in reach. */
function pullOn(edges: readonly number[], { magnets, reach }: Surroundings): number | undefined {
  let pull = Infinity;
  for (const edge of edges) {
    for (const magnet of magnets) if (Math.abs(magnet - edge) < Math.abs(pull)) pull = magnet - edge;
  }
  return Math.abs(pull) <= reach ? pull : undefined;
}

/** Where a stretch inside the clip lands, dragged by `shift` seconds. Dragged whole, it keeps its length. */
export function dragged({ start, end }: Stretch, grip: Grip, shift: number, around: Surroundings): Stretch {
  const { duration } = around;
  const lead = (grip === "end" ? end : start) + shift;
  const pull = pullOn(grip === "whole" ? [lead, end + shift] : [lead], around);
  const time = pull === undefined ? rounded(lead, 10) : lead + pull;
  switch (grip) {
    case "start":
      return { start: between(time, 0, end - SHORTEST), end };
    case "end":
      return { start, end: between(Math.max(time, start + SHORTEST), 0, duration) };
    case "whole": {
      const moved = between(time, 0, duration - (end - start));
      return { start: moved, end: between(moved + end - start, 0, duration) };
    }
  }
}

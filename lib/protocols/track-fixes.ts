import type { Cue } from "@/lib/formats/cue";

/** One person's corrections to one subtitle track. The track itself is never changed. */
export interface TrackFixes {
  trackId: string;
  /** Seconds added to every line. */
  offset: number;
  /** In place of the track's own lines, by their index, with their times before the offset. */
  lines: readonly { line: number; cue: Cue }[];
}

export function fixesOf(all: readonly TrackFixes[], trackId: string): TrackFixes {
  return all.find((fixes) => fixes.trackId === trackId) ?? { trackId, offset: 0, lines: [] };
}

export function shifted<T extends { start: number; end: number }>(stretch: T, seconds: number): T {
  const move = (time: number): number => Math.round((time + seconds) * 1000) / 1000;
  return seconds === 0 ? stretch : { ...stretch, start: move(stretch.start), end: move(stretch.end) };
}

/** In the track's own order, so that a line keeps its index. */
export function fixedCues(cues: readonly Cue[], { offset, lines }: TrackFixes): readonly Cue[] {
  if (offset === 0 && lines.length === 0) return cues;
  const fixed = new Map(lines.map(({ line, cue }) => [line, cue]));
  return cues.map((cue, line) => shifted(fixed.get(line) ?? cue, offset));
}

/** As a track of its own: in order of time, with nothing before the clip's start. */
export function asTrack(cues: readonly Cue[]): Cue[] {
  return cues
    .map((cue) => ({ ...cue, start: Math.max(0, cue.start), end: Math.max(0, cue.end) }))
    .sort((a, b) => a.start - b.start);
}

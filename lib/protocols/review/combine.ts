import type { Person } from "../field";
import { fixesOf, type TrackFixes } from "../track-fixes";

/** Changes that several people made, taken together. Where two clash, the first in the list wins. */
export interface Combined<T> {
  result: T;
  clashes: boolean;
}

export function combineRosters(
  base: readonly Person[],
  rosters: readonly (readonly Person[])[],
): Combined<Person[]> {
  const everyone = rosters.flat();
  let clashes = false;
  const result = Array.from(new Set(everyone.map(({ id }) => id)), (id) => {
    const before = base.find((person) => person.id === id)?.label ?? id;
    const names = new Set(
      everyone.filter((each) => each.id === id && each.label !== before).map(({ label }) => label),
    );
    clashes ||= names.size > 1;
    const [label = before] = names;
    return { id, label };
  });
  return { result, clashes };
}

function textOf({ cue }: TrackFixes["lines"][number]): string {
  return JSON.stringify([cue.start, cue.end, cue.speaker, cue.text]);
}

export function combineTrackFixes(all: readonly (readonly TrackFixes[])[]): Combined<TrackFixes[]> {
  let clashes = false;
  const result = Array.from(new Set(all.flat().map(({ trackId }) => trackId)), (trackId) => {
    const theirs = all.map((fixes) => fixesOf(fixes, trackId));
    const offsets = new Set(theirs.map(({ offset }) => offset).filter((offset) => offset !== 0));
    const lines = new Map<number, TrackFixes["lines"][number]>();
    for (const fixed of theirs.flatMap((fixes) => fixes.lines)) {
      const first = lines.get(fixed.line);
      if (first) clashes ||= textOf(first) !== textOf(fixed);
      else lines.set(fixed.line, fixed);
    }
    clashes ||= offsets.size > 1;
    const [offset = 0] = offsets;
    return { trackId, offset, lines: Array.from(lines.values()) };
  });
  return { result, clashes };
}

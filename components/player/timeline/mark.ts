/** An episode's anchor, in the lane of its subject. */
export interface Mark {
  id: string;
  lane: string;
  label: string;
  start: number;
  end: number;
  selected: boolean;
}

/** A stretch that a model observed. It is lit while the field under the cursor rests on it. */
export interface Observed {
  id: string;
  start: number;
  end: number;
  text: string;
  lit: boolean;
}

/** Heights in pixels. The foot leaves room for a scroll bar. */
export const HEIGHTS = { ruler: 24, sound: 30, lines: 22, row: 24, foot: 10 };

/** The half row shows that there are more to scroll to. */
const MOST_ROWS = 3.5;

/** In pixels, known before the timeline has loaded. */
export function timelineHeight(laneCount: number, hasObserved: boolean): number {
  const { ruler, sound, lines, row, foot } = HEIGHTS;
  return ruler + sound + lines + (Math.min(laneCount, MOST_ROWS) + Number(hasObserved)) * row + foot;
}

import { plainText } from "./cue-text";
import type { SourceCue } from "./source";

const WORD_TIME = /\d><c[.>]/;
const TOUCHING_SECONDS = 0.05;

/** YouTube's automatic captions, by the way that it writes them. */
export function hasRollingMarks(timingLines: readonly string[], cues: readonly SourceCue[]): boolean {
  return (
    timingLines.every((line) => line.includes("align:start position:")) &&
    cues.some(({ markup }) => WORD_TIME.test(markup))
  );
}

function touches({ times: earlier }: SourceCue, { times: later }: SourceCue): boolean {
  if (typeof earlier === "string" || typeof later === "string") return false;
  return Math.abs(later.start - (earlier.end ?? earlier.start)) <= TOUCHING_SECONDS;
}

/** Each cue whose top line is the last line shown before it, and what is left of it without that line. */
function findRepeats(cues: readonly SourceCue[], isMarked: boolean): Map<SourceCue, string> {
  const repeats = new Map<SourceCue, string>();
  let shown = "";
  for (const [at, cue] of cues.entries()) {
    const [top = "", ...below] = cue.markup.split("\n");
    const previous = cues[at - 1];
    const follows = previous !== undefined && (isMarked || touches(previous, cue));
    // A line with times inside it is being spoken, even where it repeats the one before.
    if (follows && shown !== "" && !WORD_TIME.test(top) && plainText(top) === shown) {
      repeats.set(cue, below.join("\n"));
    }
    shown = plainText(cue.markup).split("\n").at(-1) || shown;
  }
  return repeats;
}

/**
 * Rolling captions show each line twice, as it is spoken and as it scrolls up. Once converted to SRT they have
 * lost their marks, and are known by most cues repeating a line; people who repeat themselves do so less often.
 */
export function unroll(cues: SourceCue[], isMarked: boolean): { cues: SourceCue[]; repeatedAt: number[] } {
  const repeats = findRepeats(cues, isMarked);
  const scrolled = [...repeats.values()].filter((rest) => rest.trim() !== "").length;
  if (!isMarked && (scrolled < 2 || repeats.size * 2 <= cues.length)) return { cues, repeatedAt: [] };
  return {
    cues: cues
      .map((cue) => ({ cue, rest: repeats.get(cue) }))
      .filter(({ rest }) => rest === undefined || plainText(rest) !== "")
      .map(({ cue, rest }) => ({ ...cue, markup: rest ?? cue.markup })),
    repeatedAt: [...repeats.keys()].map(({ line }) => line),
  };
}

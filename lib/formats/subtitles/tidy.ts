import { counted } from "../count";
import type { Cue } from "../cue";
import { excessOf, type Limits } from "../limits";
import { type Problem, quoted } from "../problem";
import { plainText, readTurns } from "./cue-text";
import { type Quirk, QUIRKS, type Source } from "./source";

/** A year. Anything later is a date or a frame count, not a place in a video. */
const MAX_SECONDS = 366 * 24 * 3600;

const toMilliseconds = (seconds: number): number => Math.round(seconds * 1000) / 1000;

function summarise(noted: NonNullable<Source["quirks"]>): Problem[] {
  const quirks = new Map<Quirk, { line: number; count: number }>();
  for (const { quirk, line } of noted) {
    const seen = quirks.get(quirk) ?? { line, count: 0 };
    quirks.set(quirk, { ...seen, count: seen.count + 1 });
  }
  return [...quirks].map(([quirk, { line, count }]) => {
    const extent = count > 1 ? ` (${counted(count, "cue")}, of which this is the first)` : "";
    return { severity: "warning", line, message: `${QUIRKS[quirk]}${extent}.` };
  });
}

/** Plain text and sound times, in order of start. Every cue of the source is either kept or reported. */
export function tidyCues(source: Source, limits: Limits): { cues: Cue[]; problems: Problem[] } {
  const cues: Cue[] = [];
  const problems: Problem[] = [];
  const noted = [...(source.quirks ?? [])];

  for (const [at, { line, times, markup, speaker = "" }] of source.cues.entries()) {
    const note = (quirk: Quirk): number => noted.push({ quirk, line });
    const leaveOut = (cause: string): number =>
      problems.push({
        severity: "error",
        line,
        message: `${cause}, so the cue ${quoted(markup)} is left out.`,
      });
    if (typeof times === "string") {
      leaveOut(times.trim() ? `The times in ${quoted(times)} cannot be read` : "There are no times");
      continue;
    }
    const next = source.cues[at + 1]?.times;
    const givenEnd = times.end ?? Math.max(times.start, typeof next === "object" ? next.start : 0);
    if (!(Math.abs(times.start) < MAX_SECONDS && Math.abs(givenEnd) < MAX_SECONDS)) {
      leaveOut("The times lie beyond any video");
      continue;
    }

    const name = plainText(speaker).replace(/\s+/g, " ");
    const turns = readTurns(markup).map((turn) => (name ? { speaker: name, ...turn } : turn));
    const texts = turns.flatMap((turn) => [turn.text, turn.speaker ?? ""]);
    const excess = texts.map((text) => excessOf(text, limits)).find(Boolean);
    if (excess) {
      leaveOut(`The text has ${excess}`);
      continue;
    }

    const start = toMilliseconds(Math.max(0, times.start));
    const end = Math.max(start, toMilliseconds(givenEnd));
    if (turns.length === 0) note("empty");
    if (times.end === undefined) note("endless");
    if (times.start < 0) note("negative");
    if (givenEnd < times.start) note("backwards");
    if (start < (cues.at(-1)?.start ?? 0)) note("unordered");
    for (const { text, ...voice } of turns) cues.push({ start, end, text, ...voice });
  }
  return { cues: cues.sort((a, b) => a.start - b.start), problems: [...problems, ...summarise(noted)] };
}

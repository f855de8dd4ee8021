import type { Limits } from "../limits";
import { type CellNumber, parseTable, type Row } from "../table/read";
import type { Source, SourceCue } from "./source";

export const CUE_COLUMNS = {
  start: {
    required: true,
    aliases: [
      "start time",
      "start seconds",
      "start sec",
      "start s",
      "begin",
      "begin time",
      "onset",
      "from",
      "in",
    ],
  },
  end: {
    aliases: ["end time", "end seconds", "end sec", "end s", "stop", "stop time", "offset", "to", "out"],
  },
  duration: { aliases: ["dur"] },
  speaker: { aliases: ["speaker name", "speaker id", "participant", "character", "actor", "who", "name"] },
  text: {
    required: true,
    aliases: ["utterance", "transcript", "subtitle", "caption", "dialogue", "sentence", "content", "line"],
  },
} as const;

const MILLISECOND_COLUMNS = {
  ...CUE_COLUMNS,
  start: { required: true, aliases: ["start ms", "start time ms", "begin ms", "begin time msec"] },
  end: { aliases: ["end ms", "end time ms", "end time msec"] },
  duration: { aliases: ["duration ms", "duration msec"] },
} as const;

type Key = keyof typeof CUE_COLUMNS;

const NAMES_MILLISECONDS = /\b(?:start|begin)[ _(-]*(?:time[ _(-]*)?ms(?:ec)?\b/i;
/** No one speaks a usual line for this many seconds. */
const LONGEST_USUAL_CUE = 200;

/** Whisper's TSV gives milliseconds, under a header that does not say so. */
function looksLikeMilliseconds(rows: readonly Row<Key>[]): boolean {
  if (!rows.every(({ cells }) => /^\d*$/.test(cells.start + cells.end + cells.duration))) return false;
  const long = rows.filter(
    ({ cells }) =>
      (cells.end ? Number(cells.end) - Number(cells.start) : Number(cells.duration)) >= LONGEST_USUAL_CUE,
  );
  return long.length * 2 > rows.length;
}

/** A table or a JSON list with a start, an end or a duration, a text, and perhaps a speaker. */
export function readCueTable(text: string, limits: Limits): Source {
  const namesMilliseconds = NAMES_MILLISECONDS.test(text.slice(0, 2000));
  const table = parseTable<Key>(text, namesMilliseconds ? MILLISECOND_COLUMNS : CUE_COLUMNS, limits);
  const problems = [...table.problems];
  if (table.found.length === 0 && problems.length > 0) return { cues: [], problems };

  const seemsMilliseconds = !namesMilliseconds && looksLikeMilliseconds(table.rows);
  if (seemsMilliseconds) {
    const message = "The times are whole numbers too far apart for seconds, and were read as milliseconds.";
    problems.push({ severity: "warning", message });
  }
  const perSecond = namesMilliseconds || seemsMilliseconds ? 1000 : 1;
  const inSeconds = ({ value }: CellNumber): number | undefined => value && value / perSecond;

  const cues = table.rows.flatMap((row): SourceCue[] => {
    const from = table.seconds(row, "start");
    const until = table.seconds(row, row.cells.end ? "end" : "duration");
    const problem = from.problem ?? until.problem;
    if (problem) {
      problems.push({ ...problem, message: `${problem.message} The cue is left out.` });
      return [];
    }
    const [start, given] = [inSeconds(from), inSeconds(until)];
    const end = row.cells.end || given === undefined ? given : (start ?? 0) + given;
    const { text: markup, speaker } = row.cells;
    return [{ line: row.line, times: start === undefined ? "" : { start, end }, markup, speaker }];
  });
  return { format: "table", cues, problems };
}

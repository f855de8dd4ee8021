import { counted } from "../count";
import type { Cue } from "../cue";
import type { Problem } from "../problem";
import { decodeText } from "../text";
import { type Block, splitBlocks, type SubtitleFormat } from "./blocks";
import { readTurns } from "./cue-text";

export interface Subtitles {
  /** Undefined where the file could not be read at all; `problems` says why. */
  format?: SubtitleFormat;
  encoding?: string;
  /** In order of their start. */
  cues: Cue[];
  problems: Problem[];
}

const OTHER_FORMATS: readonly (readonly [name: string, opening: RegExp])[] = [
  ["ASS or SSA", /^\[(Script Info|V4\+? Styles|Events)\]/im],
  ["TTML", /<(\w+:)?tt[\s>]/],
  ["ELAN", /<ANNOTATION_DOCUMENT/],
  ["SAMI", /<SAMI>/i],
  ["SBV", /^\d+:\d\d:\d\d\.\d+,\d+:\d\d:\d\d\.\d+$/m],
  ["MicroDVD", /^\{\d+\}\{\d+\}/],
  ["JSON", /^(\{\s*"|\[\s*\{)/],
];

/** Each is reported once, at its first line and with its count, so that a long file gives a short list. */
const QUIRKS = {
  sloppy: "The times are not written as 00:00:01,000 --> 00:00:02,000, but could be read",
  negative: "A time before zero was moved to zero",
  backwards: "The end comes before the start, and was moved to the start",
  unordered: "A cue starts before the one above it, and was put in order",
  gap: "Text after a blank line has no times of its own, and was kept with the cue above it",
  empty: "A cue with no text was left out",
  rolling: "Rolling captions repeat the line before; each line was kept once",
} as const;

type Quirk = keyof typeof QUIRKS;

function quoted(text: string): string {
  return `"${text.length > 60 ? `${text.slice(0, 60).toWellFormed()}…` : text}"`;
}

/** YouTube's automatic captions show each line twice, as it is spoken and as it scrolls up. */
function isRolling(blocks: readonly Block[]): boolean {
  return (
    blocks.every(({ timingLine }) => timingLine.includes("align:start position:")) &&
    blocks.some(({ body }) => body.some((line) => /\d><c[.>]/.test(line)))
  );
}

function readCues(blocks: readonly Block[]): { cues: Cue[]; problems: Problem[] } {
  const cues: Cue[] = [];
  const problems: Problem[] = [];
  const quirks = new Map<Quirk, { line: number; count: number }>();
  const rolling = isRolling(blocks);

  for (const { line, timingLine, timing, body } of blocks) {
    const note = (quirk: Quirk): void => {
      const seen = quirks.get(quirk) ?? { line, count: 0 };
      quirks.set(quirk, { ...seen, count: seen.count + 1 });
    };
    const markup = body.join("\n").trim();
    if (timing === "broken") {
      const message = `The times in ${quoted(timingLine)} cannot be read, so the cue ${quoted(markup.replaceAll("\n", " "))} is left out.`;
      problems.push({ severity: "error", line, message });
      continue;
    }

    const previous = cues.at(-1);
    const [top = "", ...below] = markup.split("\n");
    // A line with times inside it is being spoken, even where it repeats the one before.
    const repeats =
      rolling &&
      previous &&
      !/\d><c/.test(top) &&
      readTurns(top)[0]?.text === previous.text.split("\n").at(-1);
    const turns = readTurns(repeats ? below.join("\n") : markup);
    const start = Math.max(0, timing.start);
    const end = Math.max(start, timing.end);
    if (repeats) note("rolling");
    else if (turns.length === 0) note("empty");
    if (timing.sloppy) note("sloppy");
    if (timing.start < 0) note("negative");
    if (timing.end < timing.start) note("backwards");
    if (previous && start < previous.start) note("unordered");
    if (markup.includes("\n\n")) note("gap");
    for (const turn of turns) cues.push({ start, end, ...turn });
  }

  for (const [quirk, { line, count }] of quirks) {
    const extent = count > 1 ? ` (${counted(count, "cue")}, of which this is the first)` : "";
    problems.push({ severity: "warning", line, message: `${QUIRKS[quirk]}${extent}.` });
  }
  return { cues: cues.sort((a, b) => a.start - b.start), problems };
}

function strayTextWarning(preamble: readonly string[], format: SubtitleFormat): Problem[] {
  // A WebVTT header also holds settings and style rules.
  const at = preamble.findIndex((line) => line !== "" && (format === "srt" || !/[:{}#]/.test(line)));
  if (at < 0) return [];
  const message = `The text before the first cue has no times and is left out: ${quoted(preamble[at] ?? "")}`;
  return [{ severity: "warning", line: at + 1, message }];
}

function whyUnreadable(opening: string): string {
  if (opening === "") return "This file is empty.";
  const other = OTHER_FORMATS.find(([, pattern]) => pattern.test(opening))?.[0];
  return other
    ? `${other} subtitles are not supported. Save them as SRT or WebVTT.`
    : "This is neither SRT nor WebVTT: it has no line of times such as 00:00:01,000 --> 00:00:02,000.";
}

/** SRT or WebVTT, told apart by content. Whatever is left out or changed is in `problems`. */
export function readSubtitles(bytes: Uint8Array): Subtitles {
  const { text, encoding, problems } = decodeText(bytes);
  if (text === undefined) return { cues: [], problems };

  const opening = text.trimStart().slice(0, 2000);
  const format = /^WEBVTT/i.test(opening) ? "vtt" : "srt";
  const { preamble, blocks } = splitBlocks(text, format);
  if (format === "srt" && blocks.length === 0) {
    return { encoding, cues: [], problems: [{ severity: "error", message: whyUnreadable(opening) }] };
  }

  const read = readCues(blocks);
  const all = [...problems, ...strayTextWarning(preamble, format), ...read.problems];
  if (blocks.length === 0) all.push({ severity: "warning", message: "This file has no cues." });
  return { format, encoding, cues: read.cues, problems: all.sort((a, b) => (a.line ?? 0) - (b.line ?? 0)) };
}

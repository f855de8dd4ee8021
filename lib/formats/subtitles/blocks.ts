import { readTiming, type Timing } from "./timing";

export type SubtitleFormat = "srt" | "vtt";

/** A timing line and the text under it. */
export interface Block {
  line: number;
  timingLine: string;
  timing: Timing | "broken";
  body: string[];
}

const NUMBER = /^\d+$/;
const VTT_ASIDE = /^(?:NOTE(?:\s|$)|(?:STYLE|REGION)$|WEBVTT\b)/;

/** Takes the next cue's number or name off the end of `lines`, and returns it. */
function takeIdentifier(lines: string[], format: SubtitleFormat, previous?: string): string | undefined {
  const at = lines.findLastIndex(Boolean);
  const last = lines[at];
  if (last === undefined) return undefined;
  const inItsPlace = at === lines.length - 1 && lines[at - 1] === "";
  const isIdentifier = NUMBER.test(last)
    ? inItsPlace || Number(last) === Number(previous) + 1
    : inItsPlace && format === "vtt";
  if (!isIdentifier) return undefined;
  lines.length = at;
  return last;
}

/** Blanks out WebVTT's comments and style sheets, which run to the next blank line. */
function withoutAsides(lines: readonly string[]): string[] {
  let inAside = false;
  return lines.map((line, at) => {
    inAside = line !== "" && (inAside || (lines[at - 1] === "" && VTT_ASIDE.test(line)));
    return inAside ? "" : line;
  });
}

/** Cuts at timing lines rather than at blank ones, which sloppy files both add and leave out. */
export function splitBlocks(text: string, format: SubtitleFormat): { preamble: string[]; blocks: Block[] } {
  const preamble = [""];
  const blocks: Block[] = [];
  let identifier: string | undefined = "0";
  for (const [index, raw] of text.split("\n").entries()) {
    const line = raw.trim();
    const timing = readTiming(line);
    const body = blocks.at(-1)?.body ?? preamble;
    if (timing === undefined) {
      body.push(line);
    } else {
      identifier = takeIdentifier(body, format, identifier);
      blocks.push({ line: index + 1, timingLine: line, timing, body: [] });
    }
  }
  const tidy = (lines: string[]): string[] => (format === "vtt" ? withoutAsides(lines) : lines);
  return {
    preamble: tidy(preamble).slice(1),
    blocks: blocks.map((block) => ({ ...block, body: tidy(block.body) })),
  };
}

import { readSbvTiming, readTiming, type Timing } from "./timing";

export type BlockFormat = "srt" | "vtt" | "sbv";

/** A timing line and the text under it. */
export interface Block {
  line: number;
  timingLine: string;
  timing: Timing | "broken";
  body: string[];
}

const NUMBER = /^\d+$/;
const VTT_ASIDE = /^(?:NOTE(?:\s|$)|(?:STYLE|REGION)$|WEBVTT\b)/;

/** Whether the line at `at`, the last one with text, is the next cue's number or name rather than speech. */
function isIdentifier(lines: readonly string[], at: number, format: BlockFormat, previous: string): boolean {
  if (format === "sbv") return false;
  const line = lines[at] ?? "";
  const touchesTiming = at === lines.length - 1;
  const standsApart = lines[at - 1] === "";
  if (!NUMBER.test(line)) return format === "vtt" && touchesTiming && standsApart;
  if (touchesTiming) return standsApart || NUMBER.test(previous);
  // Every line end is doubled.
  return standsApart && NUMBER.test(previous) && Number(line) === Number(previous) + 1;
}

/** Blanks out WebVTT's comments and style sheets, which run to the next blank line. */
function withoutAsides(lines: readonly string[]): string[] {
  let inAside = false;
  return lines.map((line, at) => {
    inAside = line !== "" && (inAside || (lines[at - 1] === "" && VTT_ASIDE.test(line)));
    return inAside ? "" : line;
  });
}

function timingOf(line: string, format: BlockFormat): Timing | "broken" | undefined {
  if (!/[:：]/.test(line)) return undefined;
  if (format === "sbv") return readSbvTiming(line);
  // An SRT file that was saved from a web page has its arrows escaped. In WebVTT that marks them as text.
  return readTiming(format === "srt" ? line.replace("--&gt;", "-->") : line);
}

/** Cuts at timing lines rather than at blank ones, which sloppy files both add and leave out. */
export function splitBlocks(text: string, format: BlockFormat): { preamble: string[]; blocks: Block[] } {
  const preamble = [""];
  const blocks: Block[] = [];
  let identifier = "";
  for (const [index, raw] of text.split("\n").entries()) {
    const line = raw.trim();
    const timing = timingOf(line, format);
    const body = blocks.at(-1)?.body ?? preamble;
    if (timing === undefined) {
      body.push(line);
    } else {
      const at = body.findLastIndex(Boolean);
      const isFirstNumber = blocks.length === 0 && NUMBER.test(body[at] ?? "");
      identifier =
        isFirstNumber || isIdentifier(body, at, format, identifier) ? body.splice(at).join("") : "";
      blocks.push({ line: index + 1, timingLine: line, timing, body: [] });
    }
  }
  const tidy = (lines: string[]): string[] => (format === "vtt" ? withoutAsides(lines) : lines);
  return {
    preamble: tidy(preamble).slice(1),
    blocks: blocks.map((block) => ({ ...block, body: tidy(block.body) })),
  };
}

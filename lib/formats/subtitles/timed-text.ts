import { type Problem, quoted } from "../problem";
import { type BlockFormat, splitBlocks } from "./blocks";
import { hasRollingMarks, unroll } from "./rolling";
import type { Source, SourceCue } from "./source";

function strayTextWarning(preamble: readonly string[], format: BlockFormat): Problem[] {
  // A WebVTT header also holds settings and style rules.
  const at = preamble.findIndex((line) => line !== "" && (format !== "vtt" || !/[:{}#]/.test(line)));
  if (at < 0) return [];
  const message = `The text before the first cue has no times and is left out: ${quoted(preamble[at] ?? "")}`;
  return [{ severity: "warning", line: at + 1, message }];
}

/** SRT, WebVTT and SBV: a line of times, and the text under it. */
export function readTimedText(text: string, format: BlockFormat): Source {
  const { preamble, blocks } = splitBlocks(text, format);
  const quirks: Source["quirks"] = [];
  const written = blocks.map(({ line, timingLine, timing, body }): SourceCue => {
    const markup = body.join("\n").trim();
    if (timing === "broken") return { line, times: timingLine, markup };
    if (timing.sloppy) quirks.push({ quirk: "sloppy", line });
    if (markup.includes("\n\n")) quirks.push({ quirk: "gap", line });
    return { line, times: timing, markup };
  });

  const timingLines = blocks.map(({ timingLine }) => timingLine);
  const { cues, repeatedAt } = unroll(written, hasRollingMarks(timingLines, written));
  for (const line of repeatedAt) quirks.push({ quirk: "rolling", line });
  return { format, cues, quirks, problems: strayTextWarning(preamble, format) };
}

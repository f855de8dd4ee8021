import { findHeader } from "../table/header";
import { looksLikeJson } from "../table/json";
import { CUE_COLUMNS } from "./table";
import { readSbvTiming, readTiming } from "./timing";

export type Syntax = "srt" | "vtt" | "sbv" | "ass" | "xml" | "json" | "table";

const LINES_SEARCHED = 200;
const XML = /^<(?:\?xml|!--|!DOCTYPE (?!html)|(?:\w+:)?tt[\s>]|ANNOTATION_DOCUMENT)/i;
const ASS = /^[ \t]*(?:\[(?:Script Info|V4\+? Styles|Events)\]|Dialogue: ?(?:Marked=)?\d+,)/im;

const UNSUPPORTED: readonly (readonly [name: string, opening: RegExp])[] = [
  ["SAMI", /^<SAMI>/i],
  ["MicroDVD", /^\{\d+\}\{\d+\}/],
  ["Scenarist", /^Scenarist_SCC/],
  ["SubViewer", /^\[INFORMATION\]/],
];

const BY_EXTENSION: readonly (readonly [Syntax, RegExp])[] = [
  ["sbv", /\.sbv$/i],
  ["json", /\.jsonl?$/i],
  ["table", /\.[ct]sv$/i],
];

export function unsupportedFormatOf(text: string): string | undefined {
  const opening = text.trimStart().slice(0, 100);
  return UNSUPPORTED.find(([, pattern]) => pattern.test(opening))?.[0];
}

/** By content, since files are often misnamed. The name settles only what the content leaves open. */
export function detectSyntax(text: string, fileName = ""): Syntax {
  const lines = text.trimStart().split("\n", LINES_SEARCHED);
  const [first = ""] = lines;
  if (/^WEBVTT/i.test(first)) return "vtt";
  if (XML.test(first)) return "xml";

  // Below a line of times is speech, which may look like anything.
  const timedAt = lines.findIndex((line) => readTiming(line) ?? readSbvTiming(line));
  const opening = lines.slice(0, timedAt < 0 ? undefined : timedAt).join("\n");
  if (ASS.test(opening)) return "ass";
  if (looksLikeJson(opening)) return "json";
  if (findHeader(opening, CUE_COLUMNS).known >= 2) return "table";
  if (timedAt >= 0) return readTiming(lines[timedAt] ?? "") ? "srt" : "sbv";
  return BY_EXTENSION.find(([, extension]) => extension.test(fileName))?.[0] ?? "srt";
}

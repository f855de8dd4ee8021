import type { Cue } from "@/lib/formats/cue";
import { foldText } from "@/lib/protocols/words";

/** A subtitle line, cut round what was sought. Words that run on into the next line bring that line along. */
export interface MatchingLine {
  start: number;
  before: string;
  match: string;
  after: string;
}

const CONTEXT_LENGTH = 80;
const graphemes = new Intl.Segmenter("en", { granularity: "grapheme" });

function oneLine(text: string): string {
  return text.replace(/\s+/g, " ").trim();
}

/** Lower case alone would tell ΟΔΟΣ from οδοσ, İ from i, and STRASSE from Straße. */
function fold(text: string): string {
  return foldText(text).replaceAll("ς", "σ").replaceAll("i\u0307", "i").replaceAll("ß", "ss");
}

/** Folded here and not by the database, whose idea of letter case depends on the machine's locale. */
export function searchable(text: string): string {
  return fold(oneLine(text));
}

export function searchableTrack(cues: readonly Cue[]): string {
  return cues.map(({ text }) => searchable(text)).join(" ");
}

/** `from` and `to` count in the folded text, which can be longer or shorter. */
function cutAt(text: string, from: number, to: number): Omit<MatchingLine, "start"> {
  const parts: Record<"before" | "match" | "after", string[]> = { before: [], match: [], after: [] };
  let at = 0;
  for (const { segment } of graphemes.segment(text)) {
    const end = at + fold(segment).length;
    parts[end <= from ? "before" : at < to ? "match" : "after"].push(segment);
    at = end;
  }
  const { before, match, after } = parts;
  return {
    before: `${before.length > CONTEXT_LENGTH ? "…" : ""}${before.slice(-CONTEXT_LENGTH).join("")}`,
    match: match.join(""),
    after: `${after.slice(0, CONTEXT_LENGTH).join("")}${after.length > CONTEXT_LENGTH ? "…" : ""}`,
  };
}

/** The first place where the track has `sought`, which is `searchable` already. */
export function matchingLine(cues: readonly Cue[], sought: string): MatchingLine | undefined {
  const from = searchableTrack(cues).indexOf(sought);
  if (from < 0) return undefined;
  const to = from + sought.length;
  const covered: { cue: Cue; at: number }[] = [];
  let at = 0;
  for (const cue of cues) {
    const end = at + searchable(cue.text).length;
    if (at < to && end > from) covered.push({ cue, at });
    at = end + 1;
  }
  const [first] = covered;
  if (!first) return undefined;
  const text = covered.map(({ cue }) => oneLine(cue.text)).join(" ");
  return { start: first.cue.start, ...cutAt(text, from - first.at, to - first.at) };
}

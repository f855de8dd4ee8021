import { decodeHTMLStrict } from "entities";

/** One voice's part of a cue. */
export interface Turn {
  text: string;
  speaker?: string;
}

// Known tags only: "<laughs>" and "a < b" are a transcriber's text.
const STYLE_TAG = /<\/?(?:[bius]|c|v|em|strong|ruby|rt|sub|sup)(?:\.[^\s<>]*)? ?>/gi;
const TAG_WITH_ATTRIBUTES = /<\/?(?:font|span|lang|p|div)(?:[\s.][^<>]*)?>/gi;
const TIME_TAG = /<\d+(?::\d+)+[.,]\d+>/g;
const SSA_OVERRIDE = /\{\\[^{}]*\}/g;
/** In transcripts that were captured from a terminal. */
const COLOUR_CODE = /\x1b\[[\d;]*m/g;
const LINE_BREAK = /<br ?\/?>|\\N/g;
const VOICE = /<v(?:\.[^\s<>]*)?\s([^<>]*)>/i;
const DASH_BEFORE_VOICE = /^[-–—] ?(?=<v[ .])/gm;

export function plainText(markup: string): string {
  const stripped = [STYLE_TAG, TAG_WITH_ATTRIBUTES, TIME_TAG, SSA_OVERRIDE, COLOUR_CODE].reduce(
    (text, tag) => text.replace(tag, ""),
    markup.replace(LINE_BREAK, "\n"),
  );
  // Entities come second, so that "&lt;i&gt;" stays as text.
  return decodeHTMLStrict(stripped)
    .toWellFormed()
    .replace(/(?![\n\t])\p{Cc}/gu, "")
    .split("\n")
    .map((line) => line.trim())
    .filter(Boolean)
    .join("\n");
}

/** A cue's text without its markup, split where the voice changes. Empty where it has no text. */
export function readTurns(markup: string): Turn[] {
  // Splitting on a pattern with one group gives text, speaker, text, speaker, text.
  const parts = markup.replace(DASH_BEFORE_VOICE, "").split(VOICE);
  const turns: Turn[] = [];
  for (let at = 0; at < parts.length; at += 2) {
    const text = plainText(parts[at] ?? "");
    const speaker = plainText(parts[at - 1] ?? "").replace(/\s+/g, " ");
    if (!text) continue;
    const previous = turns.at(-1);
    if (previous && speaker === (previous.speaker ?? "")) previous.text += `\n${text}`;
    else turns.push(speaker ? { text, speaker } : { text });
  }
  return turns;
}

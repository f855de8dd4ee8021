import type { Cue } from "../cue";

/** The backslash too, which subtitle readers take for the start of an SSA code. */
const ESCAPES: Readonly<Record<string, string>> = { "&": "&amp;", "<": "&lt;", ">": "&gt;", "\\": "&#92;" };

function escaped(text: string): string {
  return text.replace(/[&<>\\]/g, (character) => ESCAPES[character] ?? character);
}

function timestamp(seconds: number): string {
  const total = Math.max(0, Math.round(seconds * 1000));
  const pad = (value: number, digits: number): string => String(Math.floor(value)).padStart(digits, "0");
  return `${pad(total / 3_600_000, 2)}:${pad((total / 60_000) % 60, 2)}:${pad((total / 1000) % 60, 2)}.${pad(total % 1000, 3)}`;
}

function writeCue({ start, end, text, speaker }: Cue): string {
  const voice = speaker ? `<v ${escaped(speaker.replace(/[\r\n]+/g, " "))}>` : "";
  // A blank line would end the cue.
  const lines = text.split(/[\r\n]/).filter((line) => line.trim() !== "");
  return `${timestamp(start)} --> ${timestamp(end)}\n${voice}${escaped(lines.join("\n"))}\n`;
}

export function writeVtt(cues: readonly Cue[]): string {
  return ["WEBVTT\n", ...cues.map(writeCue)].join("\n");
}

import type { Problem } from "../problem";

export const FORMAT_NAMES = {
  srt: "SRT",
  vtt: "WebVTT",
  ass: "ASS",
  ssa: "SSA",
  sbv: "SBV",
  ttml: "TTML",
  eaf: "ELAN",
  whisper: "Whisper JSON",
  table: "Table",
} as const;

export type SubtitleFormat = keyof typeof FORMAT_NAMES;

/** Each is reported once, at its first line and with its count, so that a long file gives a short list. */
export const QUIRKS = {
  sloppy: "The times are not written as 00:00:01,000 --> 00:00:02,000, but could be read",
  negative: "A time before zero was moved to zero",
  backwards: "The end comes before the start, and was moved to the start",
  unordered: "A cue starts before the one above it, and was put in order",
  gap: "Text after a blank line has no times of its own, and was kept with the cue above it",
  empty: "A cue with no text was left out",
  rolling: "Rolling captions repeat the line before; each line was kept once",
  comment: "A line that is marked as a comment was left out",
  layered: "A line that is drawn in several layers was kept once",
  stray: "A line among the cues is not a cue, and was left out",
  endless: "A cue has no end, and was ended where the next one starts",
  unaligned: "An annotation is not aligned to the video, and was given an even share of the time around it",
} as const;

export type Quirk = keyof typeof QUIRKS;

/** A cue as its file has it. Each format's reader gives these, and `tidyCues` treats them all alike. */
export interface SourceCue {
  line: number;
  /** Or, where they cannot be read, the times as they are written. */
  times: { start: number; end?: number } | string;
  /** With its tags and entities. */
  markup: string;
  speaker?: string;
}

export interface Tier {
  name: string;
  speaker?: string;
  cueCount: number;
  isRead: boolean;
}

export interface Source {
  /** Undefined where the file could not be read at all. */
  format?: SubtitleFormat;
  cues: SourceCue[];
  quirks?: { quirk: Quirk; line: number }[];
  tiers?: Tier[];
  problems: Problem[];
}

export function unreadable(message: string, line?: number): Source {
  return { cues: [], problems: [{ severity: "error", message, ...(line && { line }) }] };
}

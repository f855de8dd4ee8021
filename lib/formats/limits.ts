import { counted } from "./count";
import type { Problem } from "./problem";

export interface Limits {
  fileMegabytes: number;
  fieldCharacters: number;
}

/** All that an installation can adjust. */
export interface ImportLimits {
  videoGigabytes: number;
  videoHours: number;
  subtitleMegabytes: number;
  /** For manifests and chain files. */
  tableMegabytes: number;
  fieldCharacters: number;
}

export type FileKind = "video" | "subtitles" | "manifest" | "chains";

export const USUAL_LIMITS: ImportLimits = {
  videoGigabytes: 8,
  videoHours: 4,
  subtitleMegabytes: 20,
  tableMegabytes: 200,
  fieldCharacters: 20_000,
};

export function limitsOf(kind: FileKind, limits: ImportLimits): Limits {
  const megabytes = {
    video: limits.videoGigabytes * 1024,
    subtitles: limits.subtitleMegabytes,
    manifest: limits.tableMegabytes,
    chains: limits.tableMegabytes,
  };
  return { fileMegabytes: megabytes[kind], fieldCharacters: limits.fieldCharacters };
}

/** Of the files that a browser sends a study in one request, which the server holds in memory. */
export const MAX_SENT_BYTES = 64 * 1024 * 1024;

export const TABLE_LIMITS = limitsOf("manifest", USUAL_LIMITS);
export const SUBTITLE_LIMITS = limitsOf("subtitles", USUAL_LIMITS);

/** Undefined where a file of this size is allowed. */
export function whyTooLarge(kind: FileKind, byteCount: number, limits: ImportLimits): string | undefined {
  if (!sizeProblem(byteCount, limitsOf(kind, limits))) return undefined;
  const rules = {
    video: `A video may be ${limits.videoGigabytes} GB at most.`,
    subtitles: `A subtitle file may be ${limits.subtitleMegabytes} MB at most.`,
    manifest: `A manifest may be ${limits.tableMegabytes} MB at most.`,
    chains: `A chain file may be ${limits.tableMegabytes} MB at most.`,
  };
  return rules[kind];
}

export function whyTooLong(seconds: number, { videoHours }: ImportLimits): string | undefined {
  if (seconds <= videoHours * 3600) return undefined;
  const minutes = counted(Math.ceil(seconds / 60), "minute");
  return `A video may last ${counted(videoHours, "hour")} at most, and this one lasts ${minutes}.`;
}

export function sizeProblem(byteCount: number, { fileMegabytes }: Limits): Problem | undefined {
  if (byteCount <= fileMegabytes * 1024 * 1024) return undefined;
  return { severity: "error", message: `This file is larger than the limit of ${fileMegabytes} MB.` };
}

/** `25,000 characters, over the limit of 20,000`; undefined where the text fits. */
export function excessOf(text: string, { fieldCharacters }: Limits): string | undefined {
  if (text.length <= fieldCharacters) return undefined;
  return `${counted(text.length, "character")}, over the limit of ${fieldCharacters.toLocaleString("en")}`;
}

import { counted } from "./count";
import type { Problem } from "./problem";

export interface Limits {
  fileMegabytes: number;
  fieldCharacters: number;
}

export const TABLE_LIMITS: Limits = { fileMegabytes: 200, fieldCharacters: 20_000 };
export const SUBTITLE_LIMITS: Limits = { ...TABLE_LIMITS, fileMegabytes: 20 };

export function sizeProblem(byteCount: number, { fileMegabytes }: Limits): Problem | undefined {
  if (byteCount <= fileMegabytes * 1024 * 1024) return undefined;
  return { severity: "error", message: `This file is larger than the limit of ${fileMegabytes} MB.` };
}

/** `25,000 characters, over the limit of 20,000`; undefined where the text fits. */
export function excessOf(text: string, { fieldCharacters }: Limits): string | undefined {
  if (text.length <= fieldCharacters) return undefined;
  return `${counted(text.length, "character")}, over the limit of ${fieldCharacters.toLocaleString("en")}`;
}

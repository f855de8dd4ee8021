import { type ImportLimits, limitsOf } from "../limits";
import { readSubtitles, type Subtitles } from "../subtitles/read";
import { unlessUnicode } from "../text";

/** What a person has said about how to read a file. */
export interface Reading {
  /** For a file that is not Unicode. */
  encoding?: string;
  /** For an ELAN file. */
  tiers?: readonly string[];
}

const ELAN = /\.(eaf|xml)$/i;

/** One reading may be given for a whole folder, so each file takes only the part that can apply to it. */
export function readTrack(
  bytes: Uint8Array,
  { fileName, encoding, tiers }: Reading & { fileName: string },
  limits: ImportLimits,
): Subtitles {
  return readSubtitles(bytes, {
    fileName,
    encoding: unlessUnicode(bytes, encoding),
    tiers: ELAN.test(fileName) ? tiers : undefined,
    limits: limitsOf("subtitles", limits),
  });
}

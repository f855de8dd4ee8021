import { isManifest, kindOfFile } from "../file-names";
import { readManifest } from "../manifest";
import { readSubtitles } from "../subtitles/read";
import { decodeText } from "../text";

/** As much of a file's beginning as `holdsChains` looks at. */
export const HEAD_BYTES = 64 * 1024;

/** As a key or a column's name, in any case and spacing. */
const CHAIN_MARK = /(?:^|["',;|\t])\s*(?:chain[\W_]?id|1_condition[\w.]*)\s*(?:["',;|\t]|$)/im;

export function holdsChains(bytes: Uint8Array): boolean {
  return CHAIN_MARK.test(decodeText(bytes.subarray(0, HEAD_BYTES)).text ?? "");
}

/** By the content. The name only says whose errors to give for a file that is none of these. */
export function kindOfTable(bytes: Uint8Array, fileName: string): "chains" | "manifest" | "subtitles" {
  if (holdsChains(bytes)) return "chains";
  const { rows } = readManifest(bytes);
  if (isManifest(fileName) || rows.some(({ video }) => video)) return "manifest";
  // Whisper numbers its segments, which makes them look like rows with an id, a start and an end.
  if (readSubtitles(bytes, { fileName }).cues.length > 0) return "subtitles";
  return rows.length === 0 && kindOfFile(fileName) === "chains" ? "chains" : "manifest";
}

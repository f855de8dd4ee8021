import { languageTagOf } from "./language";

const VIDEO =
  /\.(mp4|m4v|mov|qt|webm|mkv|avi|divx|mpe?g|vob|ts|mts|m2ts|wmv|asf|flv|f4v|ogv|3gp|3g2|mxf|dv)$/i;
const READABLE_SUBTITLES = /\.(srt|vtt|webvtt)$/i;
/** Paired like the others, so that their owner is told why they were not read. */
const OTHER_SUBTITLES = /\.(ass|ssa|sbv|ttml|dfxp|eaf|sub|smi)$/i;
const CHAINS = /\.(jsonl|ndjson|json)$/i;
const CLUTTER = /^(\.(?!\.?$).*|__MACOSX|Thumbs\.db|desktop\.ini|@eaDir|\$RECYCLE\.BIN)$/i;
const TRACK_VARIANT = /^(.+)\.(sdh|cc|forced|default|auto)$/i;

const nameOrder = new Intl.Collator("en", { numeric: true });

export interface SubtitleName {
  key: string;
  language: string;
}

export function fileNameOf(path: string): string {
  return path.split(/[/\\]/).at(-1) ?? "";
}

export function folderOf(path: string): string {
  return path.slice(0, path.length - fileNameOf(path).length);
}

/** A file's name without its extension. macOS spells accents in two code points, hence the NFC. */
export function clipKeyOf(path: string): string {
  const stem = fileNameOf(path).replace(/\.[a-z\d]{1,6}$/i, "");
  return stem.normalize("NFC").trim();
}

/** Two ids that fold alike are one clip. */
export function foldKey(key: string): string {
  return key.normalize("NFC").trim().toLowerCase();
}

/** `clip2` before `clip10`, the same on every machine. */
export function compareNames(a: string, b: string): number {
  return nameOrder.compare(a, b) || Number(a > b) - Number(a < b);
}

/** Hidden files, and what operating systems leave in folders. */
export function isClutter(path: string): boolean {
  return path.split(/[/\\]/).some((part) => CLUTTER.test(part));
}

export function isReadableSubtitles(path: string): boolean {
  return READABLE_SUBTITLES.test(path);
}

export function kindOfFile(path: string): "video" | "subtitles" | "chains" | "other" {
  if (VIDEO.test(path)) return "video";
  if (READABLE_SUBTITLES.test(path) || OTHER_SUBTITLES.test(path)) return "subtitles";
  return CHAINS.test(path) ? "chains" : "other";
}

export function withoutVideoExtension(name: string): string {
  return name.replace(VIDEO, "");
}

/** What a subtitle file's name can mean, the most literal first: `a.en.srt` may be for `a.en.mp4` or `a.mp4`. */
export function readingsOfSubtitleName(path: string): [SubtitleName, ...SubtitleName[]] {
  const stem = clipKeyOf(path);
  const [, plain = stem, variant] = TRACK_VARIANT.exec(stem) ?? [];
  const [, rest, suffix = ""] = /^(.+)\.([^.]+)$/.exec(plain) ?? [];
  const tag = VIDEO.test(plain) ? undefined : languageTagOf(suffix);
  const language = variant ? `${tag ?? "und"}-x-${variant.toLowerCase()}` : (tag ?? "");
  return [
    { key: stem, language: "" },
    { key: withoutVideoExtension(tag && rest ? rest : plain), language },
  ];
}

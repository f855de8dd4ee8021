import { languageTagOf } from "./language";

const VIDEO =
  /\.(mp4|m4v|mov|qt|webm|mkv|avi|divx|mpe?g|vob|ts|mts|m2ts|wmv|asf|flv|f4v|ogv|3gp|3g2|mxf|dv)$/i;
const PLAIN_SUBTITLES = /\.(srt|vtt|webvtt)$/i;
const RICH_SUBTITLES = /\.(ass|ssa|sbv|ttml2?|dfxp|itt|eaf)$/i;
/** Subtitles only where a video has their name. */
const POSSIBLE_SUBTITLES = /\.(json|csv|tsv|xml)$/i;
/** Paired like the others, so that their owner is told why they were not read. */
const UNSUPPORTED_SUBTITLES = /\.(sub|smi|scc)$/i;
const MANIFEST =
  /^((.*[._ -])?manifest|metadata)\.(csv|tsv|json|jsonl|ndjson)$|^(trims|original_split)\.json$/i;
/** What yt-dlp and Hugging Face leave beside videos. */
const DESCRIPTION = /(\.info|(^|[/\\])dataset_infos?)\.json$/i;
const TABLE = /\.(csv|tsv|json|jsonl|ndjson)$/i;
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

/** The first few, for a message. */
export function someNamesOf(paths: readonly string[]): string {
  return `${paths.slice(0, 5).map(fileNameOf).join(", ")}${paths.length > 5 ? ", …" : ""}`;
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

/** By its name. A table under any other name is a manifest only when someone says so. */
export function isManifest(path: string): boolean {
  return MANIFEST.test(fileNameOf(path));
}

/** A file that may be a manifest or hold chains, whatever its name. */
export function isTable(path: string): boolean {
  return TABLE.test(path) && !DESCRIPTION.test(path);
}

/** The higher, the surer that the file holds subtitles that can be read; 0 where it holds none. */
export function subtitleRankOf(path: string): number {
  const ranked = [UNSUPPORTED_SUBTITLES, POSSIBLE_SUBTITLES, RICH_SUBTITLES, PLAIN_SUBTITLES];
  return isManifest(path) ? 0 : ranked.findIndex((extensions) => extensions.test(path)) + 1;
}

/** By the extension alone. `pairFiles` also knows a table or JSON file for subtitles by its video. */
export function kindOfFile(path: string): "video" | "subtitles" | "chains" | "other" {
  if (VIDEO.test(path)) return "video";
  if (subtitleRankOf(path) > 0 && !POSSIBLE_SUBTITLES.test(path)) return "subtitles";
  return CHAINS.test(path) && !DESCRIPTION.test(path) ? "chains" : "other";
}

/** Only two letters, since `new` and `sub` would be languages too. */
function shortLanguageTagOf(text: string): string | undefined {
  return /^[a-z]{2}([-_][a-z]{2,4})?$/i.test(text) ? languageTagOf(text) : undefined;
}

/** `de` for `subtitles/de/a.srt`, unless the video is in that folder too. */
export function languageOfFolder(subtitles: string, video: string): string {
  const folder = folderOf(subtitles);
  return video.startsWith(folder) ? "" : (shortLanguageTagOf(fileNameOf(folder.slice(0, -1))) ?? "");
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
  const [, joinedKey = "", joinedSuffix = ""] = /^(.+?)[_-]([a-z]{2}(?:[-_][a-z]{2,4})?)$/i.exec(stem) ?? [];
  const joinedTag = shortLanguageTagOf(joinedSuffix);
  return [
    { key: stem, language: "" },
    ...(joinedTag ? [{ key: joinedKey, language: joinedTag }] : []),
    { key: withoutVideoExtension(tag && rest ? rest : plain), language },
  ];
}

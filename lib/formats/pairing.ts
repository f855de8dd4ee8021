import { counted } from "./count";
import {
  clipKeyOf,
  compareNames,
  fileNameOf,
  foldKey,
  folderOf,
  isClutter,
  isReadableSubtitles,
  kindOfFile,
  readingsOfSubtitleName,
} from "./file-names";
import type { Problem } from "./problem";

export interface PairedClip {
  key: string;
  video: string;
  subtitles: { path: string; language: string }[];
}

export interface Pairing {
  clips: PairedClip[];
  chainFiles: string[];
  /** Subtitles whose video is not among the files. Each has a warning in `problems` too. */
  looseSubtitles: { path: string; key: string; language: string }[];
  problems: Problem[];
}

/** A clip has one track a language. Of two files, the one that can be read and lies beside the video wins. */
function attach(clip: PairedClip, path: string, language: string): Problem[] {
  const held = clip.subtitles.find((track) => track.language === language);
  if (!held) {
    clip.subtitles.push({ path, language });
    return [];
  }
  const merit = (file: string): number =>
    (isReadableSubtitles(file) ? 2 : 0) + (folderOf(file) === folderOf(clip.video) ? 1 : 0);
  const [kept, passed] = merit(path) > merit(held.path) ? [path, held.path] : [held.path, path];
  held.path = kept;
  const message = `Passed over: ${kept} is for the same clip and language. To keep both, name their languages, as in ${clip.key}.en.srt.`;
  return [{ severity: "warning", file: passed, message }];
}

function othersWarning(paths: readonly string[]): Problem[] {
  if (paths.length === 0) return [];
  const names = `${paths.slice(0, 5).map(fileNameOf).join(", ")}${paths.length > 5 ? ", …" : ""}`;
  const message = `Passed over ${counted(paths.length, "file")} with no video, subtitle or chain extension: ${names}`;
  return [{ severity: "warning", message }];
}

/** Which subtitles go with which video, by name alone. The order of `paths` makes no difference. */
export function pairFiles(paths: readonly string[]): Pairing {
  const files = [...new Set(paths)].filter((path) => !isClutter(path)).sort(compareNames);
  const ofKind = (kind: ReturnType<typeof kindOfFile>): string[] =>
    files.filter((path) => kindOfFile(path) === kind);
  const clips = new Map<string, PairedClip>();
  const refusedVideos = new Set<string>();
  const looseSubtitles: Pairing["looseSubtitles"] = [];
  const problems: Problem[] = [];

  for (const video of ofKind("video")) {
    const key = clipKeyOf(video);
    const first = clips.get(foldKey(key));
    if (!first) {
      clips.set(foldKey(key), { key, video, subtitles: [] });
      continue;
    }
    if (folderOf(video) !== folderOf(first.video)) refusedVideos.add(`${folderOf(video)}/${foldKey(key)}`);
    const message = `Left out: ${first.video} has the same clip id, "${first.key}". Rename one of them.`;
    problems.push({ severity: "error", file: video, message });
  }

  for (const path of ofKind("subtitles")) {
    const readings = readingsOfSubtitleName(path);
    const reading = readings.find(({ key }) => clips.has(foldKey(key))) ?? readings.at(-1) ?? readings[0];
    const clip = clips.get(foldKey(reading.key));
    if (!clip) {
      looseSubtitles.push({ path, ...reading });
      problems.push({ severity: "warning", file: path, message: `No video here is named "${reading.key}".` });
    } else if (refusedVideos.has(`${folderOf(path)}/${foldKey(reading.key)}`)) {
      problems.push({ severity: "error", file: path, message: "Left out with the video beside it." });
    } else {
      problems.push(...attach(clip, path, reading.language));
    }
  }

  problems.push(...othersWarning(ofKind("other")));
  return { clips: [...clips.values()], chainFiles: ofKind("chains"), looseSubtitles, problems };
}

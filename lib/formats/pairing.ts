import { counted } from "./count";
import {
  clipKeyOf,
  compareNames,
  foldKey,
  folderOf,
  isClutter,
  kindOfFile,
  languageOfFolder,
  readingsOfSubtitleName,
  someNamesOf,
  subtitleRankOf,
} from "./file-names";
import type { Problem } from "./problem";

export interface PairedClip {
  key: string;
  video: string;
  subtitles: { path: string; language: string }[];
}

export interface Pairing {
  clips: PairedClip[];
  /** Subtitles whose video is not among the files. Each has a warning in `problems` too. */
  looseSubtitles: { path: string; key: string; language: string }[];
  problems: Problem[];
}

/** A clip has one track a language. Of two files, the surer format wins, and then the one beside the video. */
function attach(clip: PairedClip, path: string, language: string): Problem[] {
  const held = clip.subtitles.find((track) => track.language === language);
  if (!held) {
    clip.subtitles.push({ path, language });
    return [];
  }
  const merit = (file: string): number =>
    subtitleRankOf(file) * 2 + (folderOf(file) === folderOf(clip.video) ? 1 : 0);
  const [kept, passed] = merit(path) > merit(held.path) ? [path, held.path] : [held.path, path];
  held.path = kept;
  const message = `Passed over: ${kept} is for the same clip and language. To keep both, name their languages, as in ${clip.key}.en.srt.`;
  return [{ severity: "warning", file: passed, message }];
}

function othersWarning(paths: readonly string[]): Problem[] {
  if (paths.length === 0) return [];
  const message = `Passed over ${counted(paths.length, "file")} with no video or subtitle extension: ${someNamesOf(paths)}`;
  return [{ severity: "warning", message }];
}

/** How many folders two files share, counted from the top. Lying side by side counts for a little more. */
function nearness(a: string, b: string): number {
  const [left, right] = [folderOf(a).split(/[/\\]/), folderOf(b).split(/[/\\]/)];
  const parting = left.findIndex((folder, at) => folder !== right[at]);
  return parting < 0 ? left.length : parting;
}

/** Every video, grouped by its id, with the subtitles that have its name and lie nearest to it. */
function gather(files: readonly string[]): {
  namesakes: PairedClip[][];
  rest: string[];
  problems: Problem[];
} {
  const videos = new Map<string, PairedClip[]>();
  for (const video of files.filter((path) => kindOfFile(path) === "video")) {
    const key = clipKeyOf(video);
    const namesakes = videos.get(foldKey(key)) ?? [];
    namesakes.push({ key, video, subtitles: [] });
    videos.set(foldKey(key), namesakes);
  }

  const rest: string[] = [];
  const problems: Problem[] = [];
  for (const path of files.filter((file) => kindOfFile(file) !== "video")) {
    const readings = subtitleRankOf(path) > 0 ? readingsOfSubtitleName(path) : [];
    const reading = readings.find(({ key }) => videos.has(foldKey(key)));
    const namesakes = reading && videos.get(foldKey(reading.key));
    if (!namesakes) {
      rest.push(path);
      continue;
    }
    const clip = namesakes.reduce((a, b) => (nearness(path, b.video) > nearness(path, a.video) ? b : a));
    problems.push(...attach(clip, path, reading.language || languageOfFolder(path, clip.video)));
  }
  return { namesakes: [...videos.values()], rest, problems };
}

function inOrder(paths: readonly string[]): string[] {
  return [...new Set(paths)].filter((path) => !isClutter(path)).sort(compareNames);
}

/** The subtitles of every video, also of those that share an id, to which a manifest can give others. */
export function subtitlesByVideo(paths: readonly string[]): Map<string, PairedClip["subtitles"]> {
  const clips = gather(inOrder(paths)).namesakes.flat();
  return new Map(clips.map(({ video, subtitles }) => [video, subtitles]));
}

export function looseSubtitlesOf(paths: readonly string[]): Pick<Pairing, "looseSubtitles" | "problems"> {
  const looseSubtitles = paths.map((path) => {
    const readings = readingsOfSubtitleName(path);
    return { path, ...(readings.at(-1) ?? readings[0]) };
  });
  const problems = looseSubtitles.map(({ path, key }): Problem => ({
    severity: "warning",
    file: path,
    message: `No video here is named "${key}".`,
  }));
  return { looseSubtitles, problems };
}

/** Which subtitles go with which video, by name alone. The order of `paths` makes no difference. */
export function pairFiles(paths: readonly string[]): Pairing {
  const { namesakes, rest, problems: ofTracks } = gather(inOrder(paths));
  const clips: PairedClip[] = [];
  const problems: Problem[] = [];

  for (const [first, ...others] of namesakes) {
    if (!first) continue;
    clips.push(first);
    for (const { video, subtitles } of others) {
      const message = `Left out: ${first.video} has the same clip id, "${first.key}". Rename one of them.`;
      problems.push({ severity: "error", file: video, message });
      for (const { path } of subtitles) {
        problems.push({ severity: "error", file: path, message: `Left out with its video, ${video}.` });
      }
    }
  }

  const isSubtitles = (path: string): boolean => kindOfFile(path) === "subtitles";
  const { looseSubtitles, problems: ofLoose } = looseSubtitlesOf(rest.filter(isSubtitles));

  return {
    clips,
    looseSubtitles,
    problems: [
      ...problems,
      ...ofLoose,
      ...ofTracks,
      ...othersWarning(rest.filter((path) => !isSubtitles(path))),
    ],
  };
}

import { clipKeyOf, foldKey, folderOf, isClutter, kindOfFile, readingsOfSubtitleName } from "./file-names";
import type { ManifestRow } from "./manifest";
import { type PairedClip, subtitlesByVideo } from "./pairing";
import { type Problem, quoted } from "./problem";

export type ManifestClip = PairedClip & Pick<ManifestRow, "line" | "start" | "end" | "metadata">;

type Found = { path: string } | { fault: string };

const ADDRESS = /^[a-z][a-z\d+.-]+:\/\//i;

function foldPath(path: string): string {
  const parts: string[] = [];
  for (const part of foldKey(path).split(/[/\\]/)) {
    if (part === ".." && parts.length > 0 && parts.at(-1) !== "..") parts.pop();
    else if (part !== "" && part !== ".") parts.push(part);
  }
  return parts.join("/");
}

/** A file's own name, and a video's id, each with the files that have it. */
function indexByName(paths: readonly string[]): Map<string, string[]> {
  const index = new Map<string, string[]>();
  for (const path of paths) {
    const name = foldPath(path.slice(folderOf(path).length));
    for (const key of kindOfFile(path) === "video" ? [name, foldKey(clipKeyOf(path))] : [name]) {
      const held = index.get(key);
      if (held) held.push(path);
      else index.set(key, [path]);
    }
  }
  return index;
}

/** By its path from the manifest, else by the ends of the two paths agreeing, as after a move to another machine. */
function finderOf(paths: readonly string[], folder: string): (written: string) => Found {
  const visible = paths.filter((path) => !isClutter(path));
  const byPath = new Map(visible.map((path) => [foldPath(path), path]));
  const byName = indexByName(visible);
  const exact = new Set(paths);
  return (written) => {
    if (ADDRESS.test(written)) return { fault: `${quoted(written)} is an address. Download the file first.` };
    const direct = exact.has(folder + written) ? folder + written : byPath.get(foldPath(folder + written));
    if (direct !== undefined) return { path: direct };

    const wanted = `/${foldPath(written)}`;
    const name = wanted.slice(wanted.lastIndexOf("/") + 1);
    const namesakes = (byName.get(name) ?? []).filter((candidate) => {
      const [there, here] = [folderOf(wanted), folderOf(`/${foldPath(candidate)}`)];
      // A dropped folder's own name comes before every path, and is no part of the manifest's.
      const below = candidate.startsWith(folder)
        ? folderOf(`/${foldPath(candidate.slice(folder.length))}`)
        : here;
      return there.endsWith(below) || here.endsWith(there);
    });
    const own = namesakes.filter((candidate) => candidate.startsWith(folder));
    const [path, rival] = own.length > 0 ? own : namesakes;
    if (path === undefined) {
      const padded = [1, 2, 3, 4, 5].map((zeros) => "0".repeat(zeros) + name).find((key) => byName.has(key));
      const hint = padded ? ` ${quoted(padded)} is: a spreadsheet may have dropped its zeros.` : "";
      return { fault: `${quoted(written)} is not among the files.${hint}` };
    }
    return rival === undefined ? { path } : { fault: `${quoted(written)} could be ${path} or ${rival}.` };
  };
}

function languageOf(subtitles: string, video: string): string {
  const readings = readingsOfSubtitleName(subtitles);
  const own = readings.find(({ key }) => foldKey(key) === foldKey(clipKeyOf(video)));
  return (own ?? readings.at(-1))?.language ?? "";
}

/**
 * The files of each row. Only members of `paths` come back, so a manifest cannot name any other file. A row that
 * names no subtitles gets those that pair with its video by name.
 */
export function findManifestFiles(
  rows: readonly ManifestRow[],
  manifestPath: string,
  paths: readonly string[],
): { clips: ManifestClip[]; problems: Problem[] } {
  const files = [...new Set(paths)];
  const find = finderOf(files, folderOf(manifestPath));
  const paired = subtitlesByVideo(files);
  const clips: ManifestClip[] = [];
  const problems: Problem[] = [];

  for (const { id, video: writtenVideo, subtitles: named, ...row } of rows) {
    const complain = (field: string, message: string): number =>
      problems.push({ severity: "error", file: manifestPath, line: row.line, field, message });
    const video = find(writtenVideo ?? id);
    if ("fault" in video) {
      complain("video", `${video.fault} The row is left out.`);
      continue;
    }

    const subtitles = named.length > 0 ? [] : [...(paired.get(video.path) ?? [])];
    for (const found of named.map(find)) {
      if ("fault" in found) {
        complain("subtitles", found.fault);
        continue;
      }
      const language = languageOf(found.path, video.path);
      const held = subtitles.find((track) => track.language === language);
      if (held) complain("subtitles", `${found.path} is left out: ${held.path} is in the same language.`);
      else subtitles.push({ path: found.path, language });
    }
    clips.push({ key: id, video: video.path, subtitles, ...row });
  }
  return { clips, problems };
}

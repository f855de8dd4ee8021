import path from "node:path";
import type { Cue } from "@/lib/formats/cue";
import { foldKey } from "@/lib/formats/file-names";
import type { Problem } from "@/lib/formats/problem";
import { readSubtitles } from "@/lib/formats/subtitles/read";
import { db } from "@/lib/platform/database/client";
import { fromJson } from "@/lib/platform/database/json";
import { statIfThere } from "@/lib/platform/media/storage";
import { bytesWithinLimit } from "../intake/limits";
import { localFile } from "../intake/local-files";
import { inFile, refusal } from "../intake/report";
import type { LinkedVideo } from "../intake/video-source";
import { keepVideo } from "../intake/videos";
import type { QaLine } from "./benchmarks";
import { someOf } from "./read-lines";
import type { NewClip } from "./store-benchmark";

/** A QA file may be a stranger's, and what it names is sent to a provider: so only what lies below it is read. */
async function fileBelow(folder: string | undefined, named: unknown): Promise<LinkedVideo | undefined> {
  if (folder === undefined || typeof named !== "string" || named === "") return undefined;
  const linkPath = path.resolve(/* turbopackIgnore: true */ folder, named.replaceAll("\\", "/"));
  const fileName = path.relative(folder, linkPath);
  if (fileName.split(path.sep)[0] === "..") {
    throw refusal("invalid", named, "This lies outside the QA file's folder, and so is not read.");
  }
  return (await statIfThere(linkPath).catch(() => undefined)) && { fileName, linkPath };
}

/**
 * Each clip's video and subtitles: the files that its first line names, where they are in `folder`, and otherwise
 * those of the project's clip with its id. Videos are linked, not copied.
 */
export async function findClips(
  projectId: string,
  lines: readonly QaLine[],
  folder: string | undefined,
): Promise<{ clips: NewClip[]; problems: Problem[] }> {
  const items = await db().item.findMany({ where: { projectId }, include: { track: true } });
  const itemsByKey = new Map(items.map((item) => [foldKey(item.key), item]));
  const clips = new Map<string, NewClip>();
  const problems: Problem[] = [];
  const lackSubtitles: string[] = [];

  for (const line of lines) {
    const key = line.clip;
    if (clips.has(key)) continue;
    const namesake = itemsByKey.get(foldKey(key));
    const video = await fileBelow(folder, line.video);
    const kept = video && (await keepVideo(video));
    const isSameClip = !kept || [namesake?.originalHash, namesake?.playableHash].includes(kept.hash);
    const item = isSameClip ? namesake : undefined;

    const subtitles = (await fileBelow(folder, line.subtitles))?.fileName;
    let cues = item?.track ? fromJson<Cue[]>(item.track.cues) : [];
    if (subtitles) {
      const bytes = await bytesWithinLimit("subtitles", await localFile(folder ?? "", subtitles));
      const read = readSubtitles(bytes, { fileName: subtitles });
      problems.push(...inFile(subtitles, read.problems));
      cues = read.cues;
    } else if (line.subtitles && !item?.track) {
      lackSubtitles.push(key);
    }
    const videoHash = kept ? kept.hash : (item?.playableHash ?? null);
    clips.set(key, { key, itemId: item?.id ?? null, videoHash, cues });
  }

  const lackVideo = [...clips.values()].filter((clip) => !clip.videoHash).map((clip) => clip.key);
  const where = folder === undefined ? "in the project" : "beside the file or in the project";
  for (const [what, keys] of Object.entries({ "video was": lackVideo, "subtitles were": lackSubtitles })) {
    if (keys.length === 0) continue;
    const message = `No ${what} found ${where} for ${someOf(keys, "clip")}.`;
    problems.push({ severity: "warning", message });
  }
  return { clips: [...clips.values()], problems };
}

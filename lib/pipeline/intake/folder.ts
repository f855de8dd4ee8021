import path from "node:path";
import { clipsByVideo } from "@/lib/formats/collection/clips-by-video";
import { cutForTracks } from "@/lib/formats/collection/cut";
import type { Reading } from "@/lib/formats/collection/track";
import { readingsOfSubtitleName } from "@/lib/formats/file-names";
import { type Problem, withoutRepeats } from "@/lib/formats/problem";
import { db } from "@/lib/platform/database/client";
import type { Project } from "@/lib/platform/database/generated/client";
import { isExpectedError } from "@/lib/platform/errors";
import { type Actor, authorize } from "@/lib/team/access";
import { findItemByKey } from "./clip-ids";
import { storeClip } from "./clips";
import { type FolderScan, localFile } from "./local-files";
import { type Counts, type ImportReport, problemsOfRefusal } from "./report";
import { type IncomingSubtitles, storeSubtitles } from "./subtitles";
import { keepVideo, queueConversions, type VideoSource } from "./videos";

export interface FolderReport {
  clips: Counts & { failed: number };
  subtitles: Counts;
  /** Clips that are counted above but do not play yet, and the runs that convert them. */
  converting: { itemId: string; file: string; counted: keyof Counts }[];
  runIds: string[];
  problems: Problem[];
}

export interface FolderOptions extends Reading {
  /** Leaves the videos where they are. */
  link?: boolean;
  onProgress?: (progress: { done: number; total: number; file: string }) => void;
}

/** Adds one file's outcome to the counts. A refused file is listed, and the import goes on. */
async function tally<T extends ImportReport>(
  counts: Counts,
  problems: Problem[],
  store: () => Promise<T>,
): Promise<T | undefined> {
  try {
    const report = await store();
    counts.added += report.added;
    counts.unchanged += report.unchanged;
    for (const problem of report.problems) problems.push(problem);
    return report;
  } catch (error) {
    const refused = isExpectedError(error) ? problemsOfRefusal(error) : undefined;
    if (!refused) throw error;
    problems.push(...refused);
    return undefined;
  }
}

/** The clip from an earlier import that a subtitle file without a video is for. */
async function earlierClipOf(
  project: Project,
  file: string,
): Promise<{ key: string; language: string } | undefined> {
  for (const reading of readingsOfSubtitleName(file)) {
    if (await findItemByKey(db(), project.id, reading.key)) return reading;
  }
  return undefined;
}

/** For each clip of one video. A video that gives several is read once, and one that is refused is tried once. */
function sourceOf(
  folder: string,
  fileName: string,
  clipCount: number,
  link = false,
): () => Promise<VideoSource> {
  const open = (): Promise<VideoSource> =>
    link
      ? Promise.resolve({ fileName, linkPath: path.resolve(folder, fileName) })
      : localFile(folder, fileName);
  if (clipCount === 1) return open;
  let kept: Promise<VideoSource> | undefined;
  return () => (kept ??= open().then(keepVideo));
}

/** Imports the videos and subtitles of a scan. It returns once they are stored; conversions go on in runs. */
export async function importFolder(
  actor: Actor,
  projectId: string,
  scan: FolderScan,
  { link, onProgress, ...reading }: FolderOptions = {},
): Promise<FolderReport> {
  const { project } = await authorize(actor, projectId, "import");
  const clips = { added: 0, unchanged: 0, failed: 0 };
  const subtitles = { added: 0, unchanged: 0 };
  const converting: FolderReport["converting"] = [];
  const problems: Problem[] = [];
  const addTrack = (
    file: string,
    track: Pick<IncomingSubtitles, "clip" | "language" | "cut">,
  ): Promise<unknown> =>
    tally(subtitles, problems, async () =>
      storeSubtitles(project, { ...(await localFile(scan.folder, file)), ...reading, ...track }),
    );

  let done = 0;
  for (const [file, planned] of clipsByVideo(scan.clips)) {
    const source = sourceOf(scan.folder, file, planned.length, link);
    for (const clip of planned) {
      const video = await tally(clips, problems, async () => storeClip(projectId, await source(), clip));
      if (!video || video.state === "failed") clips.failed++;
      if (video?.state === "converting") {
        converting.push({ itemId: video.itemId, file, counted: video.added ? "added" : "unchanged" });
      }
      for (const { path: track, language } of clip.subtitles) {
        if (video)
          await addTrack(track, { clip: video.clip, language, cut: cutForTracks(clip.cut, video.isTrimmed) });
        else problems.push({ severity: "warning", file: track, message: "Left out with its video." });
      }
      onProgress?.({ done: ++done, total: scan.clips.length, file });
    }
  }

  const placed = new Set<string | undefined>();
  for (const { path: track } of scan.looseSubtitles) {
    const clip = await earlierClipOf(project, track);
    if (!clip) continue;
    placed.add(track);
    await addTrack(track, { clip: clip.key, language: clip.language });
  }

  const runIds = await queueConversions(
    projectId,
    converting.map(({ itemId }) => itemId),
  );
  const unpaired = scan.problems.filter(({ file }) => !placed.has(file));
  return { clips, subtitles, converting, runIds, problems: withoutRepeats([...unpaired, ...problems]) };
}

/** The report as it stands once its runs have ended: a clip that could not be converted counts as failed. */
export async function settleConversions(
  actor: Actor,
  projectId: string,
  report: FolderReport,
): Promise<FolderReport> {
  await authorize(actor, projectId, "import");
  const unplayable = await db().item.findMany({
    where: { projectId, id: { in: report.converting.map(({ itemId }) => itemId) }, state: { not: "ready" } },
  });
  const failures = new Map(unplayable.map(({ id, failure }) => [id, failure]));
  const clips = { ...report.clips };
  const problems = [...report.problems];
  for (const { itemId, file, counted } of report.converting.filter((clip) => failures.has(clip.itemId))) {
    clips[counted]--;
    clips.failed++;
    const message = failures.get(itemId) ?? "Its conversion did not finish. Import it again to go on.";
    problems.push({ severity: "error", file, message });
  }
  return { ...report, clips, problems, converting: [], runIds: [] };
}

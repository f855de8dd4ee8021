import { readingsOfSubtitleName } from "@/lib/formats/file-names";
import type { Problem } from "@/lib/formats/problem";
import { db } from "@/lib/platform/database/client";
import type { Project } from "@/lib/platform/database/generated/client";
import { isExpectedError } from "@/lib/platform/errors";
import { type Actor, authorize } from "@/lib/team/access";
import { findItemByKey } from "./clip-ids";
import { type FolderScan, localFile } from "./local-files";
import { type Counts, type ImportReport, problemsOfRefusal } from "./report";
import { storeSubtitles } from "./subtitles";
import { queueConversions, storeVideo } from "./videos";

export interface FolderReport {
  clips: Counts & { failed: number };
  subtitles: Counts;
  /** Clips that are counted above but do not play yet, and the runs that convert them. */
  converting: { itemId: string; file: string; counted: keyof Counts }[];
  runIds: string[];
  problems: Problem[];
}

export type FolderProgress = (progress: { done: number; total: number; file: string }) => void;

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
  path: string,
): Promise<{ key: string; language: string } | undefined> {
  for (const reading of readingsOfSubtitleName(path)) {
    if (await findItemByKey(db(), project.id, reading.key)) return reading;
  }
  return undefined;
}

/** Imports the videos and subtitles of a scan. It returns once they are stored; conversions go on in runs. */
export async function importFolder(
  actor: Actor,
  projectId: string,
  scan: FolderScan,
  onProgress?: FolderProgress,
): Promise<FolderReport> {
  const { project } = await authorize(actor, projectId, "import");
  const clips = { added: 0, unchanged: 0, failed: 0 };
  const subtitles = { added: 0, unchanged: 0 };
  const converting: FolderReport["converting"] = [];
  const problems: Problem[] = [];
  const addTrack = (path: string, clip: string, language: string): Promise<unknown> =>
    tally(subtitles, problems, async () =>
      storeSubtitles(project, { ...(await localFile(scan.folder, path)), clip, language }),
    );

  for (const [index, { video: file, subtitles: tracks }] of scan.clips.entries()) {
    const video = await tally(clips, problems, async () =>
      storeVideo(projectId, await localFile(scan.folder, file)),
    );
    if (!video || video.state === "failed") clips.failed++;
    if (video?.state === "converting") {
      converting.push({ itemId: video.itemId, file, counted: video.added ? "added" : "unchanged" });
    }
    for (const { path, language } of tracks) {
      if (video) await addTrack(path, video.clip, language);
      else problems.push({ severity: "warning", file: path, message: "Left out with its video." });
    }
    onProgress?.({ done: index + 1, total: scan.clips.length, file });
  }

  const placed = new Set<string | undefined>();
  for (const { path } of scan.looseSubtitles) {
    const clip = await earlierClipOf(project, path);
    if (!clip) continue;
    placed.add(path);
    await addTrack(path, clip.key, clip.language);
  }

  const runIds = await queueConversions(
    projectId,
    converting.map(({ itemId }) => itemId),
  );
  const unpaired = scan.problems.filter(({ file }) => !placed.has(file));
  return { clips, subtitles, converting, runIds, problems: [...unpaired, ...problems] };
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

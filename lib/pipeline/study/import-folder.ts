import type { Actor } from "@/lib/team/access";
import { type FolderOptions, type FolderReport, importFolder } from "../intake/folder";
import type { LocalFiles } from "../intake/local-files";
import { importStudy, type StudyImport } from "./import";

/** From this machine's disk, videos included. It returns once they are stored; conversions go on in runs. */
export async function importStudyFolder(
  actor: Actor,
  projectId: string,
  { folder, files, problems }: LocalFiles,
  {
    link,
    onProgress,
  }: Pick<FolderOptions, "link"> & { onProgress?: (done: number, total: number) => void } = {},
): Promise<StudyImport & Pick<FolderReport, "runIds">> {
  const runIds: string[] = [];
  const report = await importStudy(actor, projectId, files, {
    onProgress,
    async storeVideos(plan) {
      const scan = { ...plan, folder, files };
      const stored = await importFolder(actor, projectId, scan, {
        link,
        onProgress: ({ done, total }) => onProgress?.(done, total),
      });
      runIds.push(...stored.runIds);
      return { ...stored.clips, problems: stored.problems };
    },
  });
  return { ...report, runIds, problems: [...problems, ...report.problems] };
}

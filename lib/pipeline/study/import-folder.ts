import type { Actor } from "@/lib/team/access";
import { type FolderOptions, type FolderReport, importFolder } from "../intake/folder";
import type { LocalFiles } from "../intake/local-files";
import { importStudy, type StudyImport, type StudyImportOptions } from "./import";

type Options = Pick<FolderOptions, "link"> & Omit<StudyImportOptions, "storeVideos">;

/** From this machine's disk, videos included. It returns once they are stored; conversions go on in runs. */
export async function importStudyFolder(
  actor: Actor,
  projectId: string,
  { folder, files, problems }: LocalFiles,
  { link, modelLabelled, onProgress }: Options = {},
): Promise<StudyImport & Pick<FolderReport, "runIds">> {
  const runIds: string[] = [];
  const report = await importStudy(actor, projectId, files, {
    modelLabelled,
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

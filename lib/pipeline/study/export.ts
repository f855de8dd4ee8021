import { readdir, writeFile } from "node:fs/promises";
import { isClutter } from "@/lib/formats/file-names";
import { db } from "@/lib/platform/database/client";
import type { Project } from "@/lib/platform/database/generated/client";
import { codeOf, ExpectedError } from "@/lib/platform/errors";
import { studyOf } from "@/lib/protocols/studies";
import type { Actor } from "@/lib/team/access";
import { logActivity } from "@/lib/team/activity";
import { protocolOf } from "../projects";
import { type Archive, type ArchiveEntry, entryOfStored, zipOf } from "../release/archive";
import { type ReleaseFile, staysInFolder } from "../release/manifest";
import { requireStored } from "../release/stored-release";
import { writeWhole } from "../release/write-whole";
import { authorizeStudy } from "./access";
import { loadStudy, type StoredStudy } from "./load";

export interface ExportOptions {
  videos?: boolean;
  /** What raters said of themselves. */
  profiles?: boolean;
}

export interface StudyExport {
  data: StoredStudy;
  texts: { path: string; content: Buffer }[];
  videos: ReleaseFile[];
}

async function videosByKey(projectId: string): Promise<Map<string, Omit<ReleaseFile, "path">>> {
  const items = await db().item.findMany({ where: { projectId }, select: { key: true, playable: true } });
  return new Map(
    items.flatMap(({ key, playable }) =>
      playable ? [[key, { sha256: playable.hash, bytes: Number(playable.bytes) }] as const] : [],
    ),
  );
}

/** The study as it stands, in its protocol's layout. The caller authorizes. */
export async function gatherExport(project: Project, options: ExportOptions): Promise<StudyExport> {
  const data = await loadStudy(project, { withProfiles: options.profiles });
  const files = studyOf(protocolOf(project).protocol).writeFiles(data);
  const stray = files.find(({ path }) => !staysInFolder(path));
  if (stray) throw new ExpectedError("invalid", `${stray.path}: this cannot be the name of a file.`);
  const held = options.videos ? await videosByKey(project.id) : undefined;
  const videos = files.flatMap((file) => {
    const video = "videoOf" in file && held?.get(file.videoOf);
    return video ? [{ path: file.path, ...video }] : [];
  });
  await requireStored(videos);
  const texts = files.flatMap((file) =>
    "text" in file ? [{ path: file.path, content: Buffer.from(file.text) }] : [],
  );
  return { data, texts, videos };
}

type StudyFiles = Omit<StudyExport, "data"> & { projectName: string };

export async function listStudyFiles(
  actor: Actor,
  projectId: string,
  options: ExportOptions,
): Promise<StudyFiles> {
  const { project } = await authorizeStudy(actor, projectId, "export");
  const { data, texts, videos } = await gatherExport(project, options);
  if (data.items.length === 0) throw new ExpectedError("unfinished", "There is nothing to export yet.");
  if (options.profiles) await logActivity(actor, projectId, "exported what raters said of themselves");
  return { projectName: project.name, texts, videos };
}

function entriesOf({ texts, videos }: StudyFiles): ArchiveEntry[] {
  const made = texts.map(({ path, content }) => ({ path, bytes: content.length, read: () => content }));
  return [...made, ...videos.map(entryOfStored)];
}

export function zipOfStudy(files: StudyFiles): Archive {
  return zipOf(`${files.projectName}.zip`, files.projectName, entriesOf(files));
}

/** A file left from an earlier export would pass for part of this one, and may hold what has been erased since. */
async function requireEmpty(folder: string): Promise<void> {
  const names = await readdir(folder).catch((error: unknown) => {
    if (codeOf(error) === "ENOENT") return [];
    if (codeOf(error) === "ENOTDIR") return [folder];
    throw error;
  });
  if (!names.every(isClutter))
    throw new ExpectedError(
      "conflict",
      `There is something in ${folder} already. Choose a new or empty folder.`,
    );
}

/** Returns how many files it wrote. */
export async function writeStudy(
  actor: Actor,
  projectId: string,
  folder: string,
  options: ExportOptions & { onProgress?: (done: number, total: number) => void } = {},
): Promise<number> {
  await requireEmpty(folder);
  const entries = entriesOf(await listStudyFiles(actor, projectId, options));
  for (const [done, { path, read }] of entries.entries()) {
    await writeWhole(folder, path, (file) => writeFile(file, read()));
    options.onProgress?.(done + 1, entries.length);
  }
  return entries.length;
}

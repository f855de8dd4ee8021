import { makeZip, predictLength } from "client-zip";
import type { ReleaseFile } from "./manifest";
import { portableName } from "./portable-names";
import { type OpenRelease, readStored, requireStored } from "./stored-release";

export interface Archive {
  fileName: string;
  bytes: number;
  chunks: AsyncGenerator<Uint8Array>;
}

export interface ArchiveEntry {
  path: string;
  bytes: number;
  read: () => Uint8Array | AsyncGenerator<Uint8Array>;
}

const MODE = 0o644;

export function entryOfStored(file: ReleaseFile): ArchiveEntry {
  return { path: file.path, bytes: file.bytes, read: () => readStored(file) };
}

async function* zipped(files: readonly ArchiveEntry[], folder: string): AsyncGenerator<Uint8Array> {
  // ZIP keeps local time, so a local date is the same bytes in every time zone.
  const lastModified = new Date(1980, 0, 1, 12);
  const entries = files.map(({ path, read }) => {
    return { name: `${folder}/${path}`, input: read(), lastModified, mode: MODE };
  });
  const reader = makeZip(entries).getReader();
  try {
    for (let next = await reader.read(); !next.done; next = await reader.read()) yield next.value;
  } finally {
    // A download that is given up leaves a file open.
    for (const { input } of entries) if ("return" in input) await input.return(undefined);
  }
}

/** A ZIP of one folder, with ZIP64 where it needs it. Nothing is compressed, so its bytes follow from the files' alone. */
export function zipOf(fileName: string, folderName: string, files: readonly ArchiveEntry[]): Archive {
  const folder = portableName(folderName);
  const sizes = files.map(({ path, bytes }) => ({ name: `${folder}/${path}`, size: bytes }));
  return { fileName, bytes: Number(predictLength(sizes)), chunks: zipped(files, folder) };
}

export async function archiveOf({ summary, files }: OpenRelease): Promise<Archive> {
  await requireStored(files);
  return zipOf(`${summary.project}-${summary.name}.zip`, summary.name, files.map(entryOfStored));
}

import { makeZip, predictLength } from "client-zip";
import { portableName } from "./portable-names";
import { type OpenRelease, readStored, requireStored } from "./stored-release";

export interface Archive {
  fileName: string;
  bytes: number;
  chunks: AsyncGenerator<Uint8Array>;
}

const MODE = 0o644;

async function* zipped({ files }: OpenRelease, folder: string): AsyncGenerator<Uint8Array> {
  // ZIP keeps local time, so a local date is the same bytes in every time zone.
  const lastModified = new Date(1980, 0, 1, 12);
  const entries = files.map((file) => {
    return { name: `${folder}/${file.path}`, input: readStored(file), lastModified, mode: MODE };
  });
  const reader = makeZip(entries).getReader();
  try {
    for (let next = await reader.read(); !next.done; next = await reader.read()) yield next.value;
  } finally {
    // A download that is given up leaves a file open.
    for (const { input } of entries) await input.return(undefined);
  }
}

/** A ZIP, with ZIP64 where it needs it. Nothing is compressed, so its bytes follow from the files' alone. */
export async function archiveOf(release: OpenRelease): Promise<Archive> {
  const { summary, files } = release;
  await requireStored(files);
  const folder = portableName(summary.name);
  const sizes = files.map(({ path, bytes }) => ({ name: `${folder}/${path}`, size: bytes }));
  return {
    fileName: `${summary.project}-${summary.name}.zip`,
    bytes: Number(predictLength(sizes)),
    chunks: zipped(release, folder),
  };
}

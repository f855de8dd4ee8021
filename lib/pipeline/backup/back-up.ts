import { config } from "@/lib/platform/config";
import { withConnection } from "@/lib/platform/database/connection";
import { type Migration, readMigrations } from "@/lib/platform/database/migrate";
import { withSnapshot } from "@/lib/platform/database/snapshot";
import { ExpectedError } from "@/lib/platform/errors";
import { mediaStore } from "@/lib/platform/media/store/current";
import { keyOf } from "@/lib/platform/media/store/store";
import { fileEntry } from "./format";
import { allOf, isMissing, type NamedFile, namedFiles } from "./named-files";
import { counter, counting, type Watch } from "./watch";
import { type ArchiveWriter, writeArchive } from "./write-archive";
import { writeDatabase, type WrittenDatabase } from "./write-database";

export interface BackupOptions extends Watch {
  replaces?: boolean;
  withoutMedia?: boolean;
  withoutSecret?: boolean;
  known?: Migration[];
}

export type LostFile = NamedFile & { fault: "missing" | "damaged" };

export interface Backup extends WrittenDatabase {
  /** One lost video is no reason to leave the rest without a backup. */
  lost: LostFile[];
}

const TRIES = 5;

/** The snapshot names a file that has been deleted since, on purpose. */
class Outdated extends Error {}

async function copyFile(
  archive: ArchiveWriter,
  { hash, bytes }: NamedFile,
  count: (bytes: number) => void,
): Promise<LostFile["fault"] | undefined> {
  const store = mediaStore();
  const found = await store.find(keyOf(hash));
  if (found?.bytes !== bytes) return found ? "damaged" : "missing";
  try {
    const chunks = counting(store.read(keyOf(hash)), count);
    return (await archive.stream(fileEntry(hash), bytes, chunks)) === hash ? undefined : "damaged";
  } catch (error) {
    throw isMissing(error) ? new Outdated() : error;
  }
}

async function copyFiles(
  archive: ArchiveWriter,
  files: NamedFile[],
  count: (bytes: number) => void,
): Promise<LostFile[]> {
  const lost: LostFile[] = [];
  for (const file of files) {
    const fault = await copyFile(archive, file, count);
    if (fault) lost.push({ ...file, fault });
  }
  if (lost.length === 0) return lost;
  const namedNow = new Set(
    allOf(await withConnection(config.databaseUrl, namedFiles)).map(({ hash }) => hash),
  );
  if (lost.some(({ hash }) => !namedNow.has(hash))) throw new Outdated();
  return lost;
}

/** Most likely the wrong store, and a backup of that must not replace a good one. */
function requireSome(files: NamedFile[], lost: LostFile[]): void {
  if (files.length === 0 || lost.filter(({ fault }) => fault === "missing").length < files.length) return;
  throw new ExpectedError(
    "not_found",
    `None of the database's stored files is in ${mediaStore().name}, so no backup was made. Use the server's ` +
      "data folder and UNDERTONE_S3_ settings, or back up the database alone with --no-media.",
  );
}

async function fill(archive: ArchiveWriter, options: BackupOptions): Promise<Backup> {
  const { known = readMigrations(), signal, withoutMedia } = options;
  // Stored files never change, so the transaction need not stay open while they are copied.
  const { files, bytes, written } = await withSnapshot(
    config.databaseUrl,
    { known, signal },
    async (snapshot) => {
      const named = withoutMedia ? { ofReleases: [], videos: [] } : await namedFiles(snapshot.client);
      const all = allOf(named);
      const size = all.reduce((sum, file) => sum + file.bytes, 0);
      await archive.requireRoom(size);
      const media = withoutMedia ? null : { files: all.length, bytes: size };
      return {
        files: named,
        bytes: size,
        written: await writeDatabase(archive, snapshot, { ...options, media }),
      };
    },
  );
  const count = counter(options, "files", bytes);
  const lost = [
    ...(await copyFiles(archive, files.ofReleases, count)),
    ...(await copyFiles(archive, files.videos, count)),
  ];
  signal?.throwIfAborted();
  requireSome(allOf(files), lost);
  return { ...written, lost };
}

/**
 * Writes the database as it is at one moment, with the files that it names. Nobody waits for it: where an erasure
 * deletes one of them first, it begins again, and so holds nothing of that person.
 */
export async function backUp(file: string, options: BackupOptions = {}): Promise<Backup> {
  for (let tries = 0; tries < TRIES; tries++) {
    try {
      return await writeArchive(file, options, (archive) => fill(archive, options));
    } catch (error) {
      if (!(error instanceof Outdated)) throw error;
    }
  }
  throw new ExpectedError("conflict", "Stored files keep being deleted, so no backup was made. Try again.");
}

import { mkdir } from "node:fs/promises";
import path from "node:path";
import { config } from "@/lib/platform/config";
import type { Migration } from "@/lib/platform/database/migrate";
import { withSnapshot } from "@/lib/platform/database/snapshot";
import type { Watch } from "./watch";
import { writeArchive } from "./write-archive";
import { writeDatabase } from "./write-database";

/**
 * Backs up the database alone, since no migration touches a stored file. Returns the backup's path, or undefined
 * where another start has migrated meanwhile. It is named for the first missing migration, so that one which fails
 * at every start does not fill the disk.
 */
export function backUpBeforeUpgrade(known: Migration[], watch: Watch): Promise<string | undefined> {
  return withSnapshot(config.databaseUrl, { known, signal: watch.signal }, async (snapshot) => {
    const next = known.find((migration) => !snapshot.applied.includes(migration));
    if (!next) return undefined;
    const file = path.join(config.dataFolder, "backups", `before-${next.name}.tar`);
    await mkdir(path.dirname(file), { recursive: true, mode: 0o700 });
    await writeArchive(file, { replaces: true }, (archive) =>
      writeDatabase(archive, snapshot, { ...watch, media: null }),
    );
    return file;
  });
}

import { counted } from "@/lib/formats/count";
import { config } from "@/lib/platform/config";
import { withConnection } from "@/lib/platform/database/connection";
import type { EngineRecord } from "@/lib/platform/database/engine";
import {
  type Migration,
  migrateOn,
  pendingMigrations,
  readMigrations,
} from "@/lib/platform/database/migrate";
import { printNote } from "../output";

async function backUpFirst(known: Migration[]): Promise<void> {
  // Few starts need these.
  const { backUpBeforeUpgrade } = await import("@/lib/pipeline/backup/before-upgrade");
  const { withWatch } = await import("./watch");
  const file = await withWatch("The database is as it was.", (watch) => backUpBeforeUpgrade(known, watch));
  if (file)
    printNote(`Before updating the database, backed it up to ${file}. docs/backup.md says how to go back.`);
}

/** Applies the migrations that the database lacks. A private one that is not new is backed up first. */
export function upgrade({ engine }: EngineRecord): Promise<void> {
  const known = readMigrations();
  return withConnection(config.databaseUrl, async (client) => {
    const pending = await pendingMigrations(client, known);
    const isUpgrade = pending.length > 0 && pending.length < known.length;
    if (isUpgrade && engine !== "external") await backUpFirst(known);
    // Also with none pending, since it waits for a restore that is under way.
    const applied = await migrateOn(client, known);
    if (isUpgrade && applied.length > 0) {
      printNote(`Updated the database with ${counted(applied.length, "migration")}: ${applied.join(", ")}.`);
    }
  });
}

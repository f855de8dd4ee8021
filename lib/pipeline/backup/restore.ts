import { createHash } from "node:crypto";
import { buffer } from "node:stream/consumers";
import { promisify } from "node:util";
import { gunzip } from "node:zlib";
import pg from "pg";
import { ownTables, type Table } from "@/lib/platform/database/catalog";
import { insertRows, refill, setSequences } from "@/lib/platform/database/load";
import { migrateOn } from "@/lib/platform/database/migrate";
import { codeOf, ExpectedError } from "@/lib/platform/errors";
import { mediaStore } from "@/lib/platform/media/store/current";
import { keyOf } from "@/lib/platform/media/store/store";
import type { CheckedBackup } from "./check";
import { hashOfEntry, rowsIn, tableOfEntry } from "./format";
import { missingFiles, type NamedFile } from "./named-files";
import { damaged, type Entry, LARGEST_IN_MEMORY, readArchive } from "./read-archive";
import { setLevel } from "./target";
import { counter, counting, type Watch } from "./watch";

export interface Restored {
  /** The migrations that the backup lacked. */
  migrated: string[];
  pausedRuns: number;
  /** Files that the database names, and that neither the backup nor the store has. */
  missing: NamedFile[];
}

/** Postgres's classes of errors for a value, or for rows, that do not fit the tables. */
const MISFIT = /^2[23]/;

/** The backup's tables, with its columns in its order, and the types that the migrations gave them. */
function tablesOf({ file, manifest }: CheckedBackup, made: Table[]): Map<string, Table> {
  const tables = manifest.tables.map(({ name, columns }): [string, Table] => {
    const known = made.find((table) => table.name === name)?.columns;
    const typed = columns.map((column) => {
      const found = known?.find((each) => each.name === column);
      if (found) return found;
      throw new ExpectedError(
        "invalid",
        `${file} has the column ${name}.${column}, which its migrations do not make.`,
      );
    });
    return [name, { name, columns: typed }];
  });
  return new Map(tables);
}

async function isIntact(hash: string): Promise<boolean> {
  const sum = createHash("sha256");
  for await (const chunk of mediaStore().read(keyOf(hash))) sum.update(chunk);
  return sum.digest("hex") === hash;
}

/** The file was checked a while ago, and is being read again. */
async function* unchanged({ file, checksums }: CheckedBackup, entry: Entry): AsyncGenerator<Buffer> {
  yield* entry.chunks;
  if ((await entry.finish()) !== checksums.get(entry.name))
    throw damaged(file, "it changed while it was being read");
}

/** `added` gathers the keys that were new to the store. */
async function loadEntries(
  client: pg.Client,
  backup: CheckedBackup,
  tables: Map<string, Table>,
  { added, watch }: { added: string[]; watch: Watch },
): Promise<void> {
  const { file, manifest, checksums } = backup;
  const store = mediaStore();
  const countRows = counter(watch, "database", rowsIn(manifest));
  const countBytes = counter(watch, "files", manifest.media?.bytes ?? 0);
  const loaded = new Map<string, number>();
  for await (const entry of readArchive(file)) {
    const table = tables.get(tableOfEntry(entry.name) ?? "");
    const hash = hashOfEntry(entry.name);
    if (table) {
      const packed = await buffer(unchanged(backup, entry));
      const text = await promisify(gunzip)(packed, { maxOutputLength: LARGEST_IN_MEMORY }).catch(() => {
        throw damaged(file, `${entry.name} cannot be unpacked`);
      });
      const rows = await insertRows(client, table, text.toString().split("\n").filter(Boolean));
      loaded.set(table.name, (loaded.get(table.name) ?? 0) + rows);
      countRows(rows);
    } else if (hash !== undefined && checksums.get(entry.name) === hash) {
      const chunks = counting(unchanged(backup, entry), countBytes);
      const found = await store.find(keyOf(hash));
      if (!found) added.push(keyOf(hash));
      if (found && (await isIntact(hash))) countBytes(found.bytes);
      else await store.write(keyOf(hash), chunks);
    }
  }
  for (const { name, rows } of manifest.tables) {
    if ((loaded.get(name) ?? 0) !== rows) throw damaged(file, `it does not hold the ${rows} rows of ${name}`);
  }
}

/** Trying a backup out must not spend money, and an invitation may have been used since. Returns the runs paused. */
async function settle(client: pg.Client): Promise<number> {
  await client.query(`DELETE FROM "Invitation" WHERE "usedAt" IS NULL`);
  await client.query(`UPDATE "Run" SET "workerId" = NULL WHERE "workerId" IS NOT NULL`);
  const paused = await client.query(
    `UPDATE "Run" SET state = 'paused' WHERE state = 'active' AND kind <> 'convert'`,
  );
  return paused.rowCount ?? 0;
}

/** The rows are committed last, so a restore that is killed leaves no work, and can be run again. */
async function load(
  client: pg.Client,
  backup: CheckedBackup,
  added: string[],
  watch: Watch,
): Promise<number> {
  const made = await ownTables(client, backup.level);
  const tables = tablesOf(backup, made);
  try {
    await client.query("BEGIN");
    await refill(client, made, () => loadEntries(client, backup, tables, { added, watch }));
    await setSequences(client, backup.manifest.sequences);
    const pausedRuns = await settle(client);
    watch.signal?.throwIfAborted();
    await client.query("COMMIT");
    return pausedRuns;
  } catch (error) {
    if (!(error instanceof pg.DatabaseError && MISFIT.test(codeOf(error) ?? ""))) throw error;
    throw damaged(backup.file, `its rows do not fit together (${error.message})`);
  }
}

/** Loads a backup at its own migrations, and then applies the rest. Call it inside `withVacantDatabase`. */
export async function restore(
  client: pg.Client,
  backup: CheckedBackup,
  watch: Watch = {},
): Promise<Restored> {
  const added: string[] = [];
  try {
    // Not in the rows' transaction: Postgres refuses a new value of an enum until it has been committed.
    await setLevel(client, backup.known, backup.level);
    const pausedRuns = await load(client, backup, added, watch);
    const migrated = await migrateOn(client, backup.known);
    return { migrated, pausedRuns, missing: await missingFiles(client) };
  } catch (error) {
    try {
      for (const key of added) await mediaStore().remove(key);
    } catch {
      // A store that has gone away is what the first error says.
    }
    throw error;
  }
}

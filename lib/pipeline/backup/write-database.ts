import { readFile } from "node:fs/promises";
import path from "node:path";
import { promisify } from "node:util";
import { gzip } from "node:zlib";
import { config } from "@/lib/platform/config";
import { ownSequences, ownTables } from "@/lib/platform/database/catalog";
import { checksumOf } from "@/lib/platform/database/migrate";
import { countRows, readRows, type Snapshot } from "@/lib/platform/database/snapshot";
import packageJson from "@/package.json";
import { ENTRIES, FORMAT, FORMAT_VERSION, type Manifest, markOfSecret, rowsEntry, rowsIn } from "./format";
import { counter, type Watch } from "./watch";
import type { ArchiveWriter } from "./write-archive";

/** A sign-in or a link that was ended after the backup must not come back with it, and an upload has no bytes in it. */
const LEFT_OUT = new Set(["Session", "PasswordReset", "GuessCount", "Upload"]);

export interface DatabaseOptions extends Watch {
  media: Manifest["media"];
  withoutSecret?: boolean;
}

export interface WrittenDatabase {
  manifest: Manifest;
  hasSecret: boolean;
}

/** Whoever sets UNDERTONE_SECRET keeps it apart from the data, and so does the backup. */
async function isSecretInFolder(): Promise<boolean> {
  const kept = await readFile(path.join(config.dataFolder, "secret"), "utf8").catch(() => "");
  return kept.trim() === config.secret;
}

/** The first part of a backup: its manifest, the secret and the rows. */
export async function writeDatabase(
  archive: ArchiveWriter,
  snapshot: Snapshot,
  options: DatabaseOptions,
): Promise<WrittenDatabase> {
  const { client, applied } = snapshot;
  const tables = (await ownTables(client, applied)).filter(({ name }) => !LEFT_OUT.has(name));
  const manifest: Manifest = {
    format: FORMAT,
    format_version: FORMAT_VERSION,
    created_at: new Date().toISOString(),
    undertone_version: packageJson.version,
    migrations: applied.map((migration) => ({ name: migration.name, sha256: checksumOf(migration) })),
    tables: [],
    sequences: await ownSequences(client, applied),
    media: options.media,
    secret_mark: markOfSecret(config.secret),
  };
  for (const table of tables) {
    const columns = table.columns.map(({ name }) => name);
    manifest.tables.push({ name: table.name, columns, rows: await countRows(snapshot, table) });
  }
  await archive.add(ENTRIES.manifest, Buffer.from(`${JSON.stringify(manifest, null, 2)}\n`));
  const hasSecret = !options.withoutSecret && (await isSecretInFolder());
  if (hasSecret) await archive.add(ENTRIES.secret, Buffer.from(`${config.secret}\n`));

  const count = counter(options, "database", rowsIn(manifest));
  for (const table of tables) {
    let part = 0;
    for await (const lines of readRows(snapshot, table)) {
      const packed = await promisify(gzip)(`${lines.join("\n")}\n`, { level: 3 });
      await archive.add(rowsEntry(table.name, ++part), packed);
      count(lines.length);
    }
  }
  return { manifest, hasSecret };
}

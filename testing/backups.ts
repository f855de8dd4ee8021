import { randomBytes } from "node:crypto";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { buffer } from "node:stream/consumers";
import tar from "tar-stream";
import { inject, onTestFinished } from "vitest";
import { checkBackup } from "@/lib/pipeline/backup/check";
import { restore } from "@/lib/pipeline/backup/restore";
import { withVacantDatabase } from "@/lib/pipeline/backup/target";
import type { Watch } from "@/lib/pipeline/backup/watch";
import { config } from "@/lib/platform/config";
import { disconnect } from "@/lib/platform/database/client";
import { withConnection } from "@/lib/platform/database/connection";
import { readMigrations } from "@/lib/platform/database/migrate";
import { closeQueue } from "@/lib/platform/jobs/queue";
import { createDatabase } from "./create-database";

/** An empty database as a host hands one out: its role may create there, and owns neither it nor its schema. */
export async function hostedDatabase(): Promise<string> {
  const url = await createDatabase("template0");
  const role = `guest_${randomBytes(6).toString("hex")}`;
  await withConnection(inject("postgresUrl"), (client) =>
    client.query(`CREATE ROLE ${role} LOGIN PASSWORD 'guest'; ALTER ROLE ${role} SET TimeZone = 'Asia/Kathmandu';
      ALTER ROLE ${role} SET DateStyle = 'ISO, DMY'`),
  );
  await withConnection(url, (client) =>
    client.query(
      `GRANT CREATE ON SCHEMA public TO ${role}; GRANT CREATE ON DATABASE ${new URL(url).pathname.slice(1)} TO ${role}`,
    ),
  );
  return Object.assign(new URL(url), { username: role, password: "guest" }).href;
}

/** Makes this database, and an empty data folder, the current ones until the test ends. */
export async function moveTo(url: string, secret = config.secret): Promise<void> {
  const { DATABASE_URL, UNDERTONE_DATA, UNDERTONE_SECRET } = process.env;
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), "undertone-data-"));
  async function use(values: object): Promise<void> {
    await closeQueue();
    await disconnect();
    Object.assign(process.env, values);
  }
  await use({ DATABASE_URL: url, UNDERTONE_DATA: folder, UNDERTONE_SECRET: secret });
  onTestFinished(async () => {
    await use({ DATABASE_URL, UNDERTONE_DATA, UNDERTONE_SECRET });
    fs.rmSync(folder, { recursive: true });
  });
}

/** Into the current database and store. */
export async function restoreHere(file: string, known = readMigrations(), watch: Watch = {}) {
  const backup = await checkBackup(file, {}, known);
  await disconnect();
  return withVacantDatabase(config.databaseUrl, { known, place: "It" }, (client) =>
    restore(client, backup, watch),
  );
}

export async function query(sql: string, url = config.databaseUrl) {
  return (await withConnection(url, (client) => client.query(sql))).rows;
}

/** Each table's rows as text, read without the backup's own code. */
export function allRows(): Promise<Record<string, string[]>> {
  return withConnection(config.databaseUrl, async (client) => {
    await client.query("SET TimeZone = 'UTC'");
    const tables = await client.query(
      "SELECT tablename FROM pg_tables WHERE schemaname = 'public' AND tablename <> '_prisma_migrations'",
    );
    const found: Record<string, string[]> = {};
    for (const { tablename } of tables.rows) {
      const { rows } = await client.query(`SELECT whole::text FROM "${tablename}" whole`);
      found[tablename] = rows.map(({ whole }) => whole).sort();
    }
    return found;
  });
}

/** The hashes in the current data folder's store. */
export function storedHashes(): string[] {
  if (!fs.existsSync(config.mediaFolder)) return [];
  const paths = fs.readdirSync(config.mediaFolder, { recursive: true, encoding: "utf8" });
  return paths.flatMap((each) => /^[\da-f]{2}\/(.*)/.exec(each)?.[1] ?? []).sort();
}

export type TarEntry = tar.Headers & { content: Buffer };

export async function unpack(file: string): Promise<TarEntry[]> {
  const entries: TarEntry[] = [];
  for await (const entry of fs.createReadStream(file).pipe(tar.extract())) {
    entries.push({ name: entry.header.name, content: await buffer(entry) });
  }
  return entries;
}

export function repack(entries: TarEntry[]): Promise<Buffer> {
  const packer = tar.pack();
  for (const { content, ...header } of entries) packer.entry(header, header.linkname ? undefined : content);
  packer.finalize();
  return buffer(packer);
}

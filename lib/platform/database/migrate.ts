import { createHash, randomUUID } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import type pg from "pg";
import { config } from "../config";
import { ExpectedError, messageOf } from "../errors";
import { withConnection } from "./connection";

export interface Migration {
  name: string;
  sql: string;
}

/** Prisma's own lock and table, so that its CLI and this code can take turns on one database. */
export const MIGRATION_LOCK = 72707369;
const CREATE_HISTORY = `
  CREATE TABLE IF NOT EXISTS _prisma_migrations (
    id VARCHAR(36) PRIMARY KEY,
    checksum VARCHAR(64) NOT NULL,
    finished_at TIMESTAMPTZ,
    migration_name VARCHAR(255) NOT NULL,
    logs TEXT,
    rolled_back_at TIMESTAMPTZ,
    started_at TIMESTAMPTZ NOT NULL DEFAULT now(),
    applied_steps_count INTEGER NOT NULL DEFAULT 0
  )`;

export function readMigrations(): Migration[] {
  const folder = path.join(config.programFolder, "prisma", "migrations");
  return fs
    .readdirSync(folder)
    .filter((name) => /^\d+_/.test(name))
    .sort()
    .map((name) => ({ name, sql: fs.readFileSync(path.join(folder, name, "migration.sql"), "utf8") }));
}

/** A checkout's line endings are no edit. */
export function checksumOf({ sql }: Migration): string {
  return createHash("sha256").update(sql.replaceAll("\r\n", "\n")).digest("hex");
}

export async function hasHistory(client: pg.Client): Promise<boolean> {
  const { rows } = await client.query("SELECT 1 WHERE to_regclass('_prisma_migrations') IS NOT NULL");
  return rows.length > 0;
}

/** What the database still lacks. Throws where its history is not the start of this program's. */
export async function pendingMigrations(client: pg.Client, known: Migration[]): Promise<Migration[]> {
  if (!(await hasHistory(client))) return known;
  const { rows } = await client.query<{ name: string; checksum: string }>(
    `SELECT migration_name AS name, checksum FROM _prisma_migrations
     WHERE finished_at IS NOT NULL AND rolled_back_at IS NULL ORDER BY migration_name`,
  );
  for (const { name, checksum } of rows) {
    const migration = known.find((candidate) => candidate.name === name);
    if (!migration) {
      throw new ExpectedError(
        "conflict",
        `The database has the migration ${name}, which this Undertone does not know: a newer version, ` +
          "or another program, made it. Update Undertone, or use another database.",
      );
    }
    if (checksumOf(migration) !== checksum) {
      throw new ExpectedError(
        "conflict",
        `prisma/migrations/${name}/migration.sql was edited after this database applied it. ` +
          "Restore the file, and put the change in a new migration.",
      );
    }
  }
  return known.filter(({ name }) => !rows.some((row) => row.name === name));
}

export async function appliedMigrations(client: pg.Client, known: Migration[]): Promise<Migration[]> {
  const pending = await pendingMigrations(client, known);
  return known.filter((migration) => !pending.includes(migration));
}

async function apply(client: pg.Client, migration: Migration): Promise<void> {
  await client.query(CREATE_HISTORY);
  // Waits for a backup that is reading the tables, and makes the next one wait.
  await client.query("LOCK TABLE _prisma_migrations");
  try {
    await client.query(migration.sql);
  } catch (error) {
    throw new ExpectedError(
      "unavailable",
      `The migration ${migration.name} failed and was undone: ${messageOf(error)}`,
    );
  }
  await client.query(
    `INSERT INTO _prisma_migrations (id, checksum, migration_name, finished_at, applied_steps_count)
     VALUES ($1, $2, $3, clock_timestamp(), 1)`,
    [randomUUID(), checksumOf(migration), migration.name],
  );
}

/** Applies what is missing, each in a transaction of its own. A failure leaves its transaction to be rolled back. */
export async function migrateOn(client: pg.Client, known: Migration[]): Promise<string[]> {
  const applied: string[] = [];
  for (;;) {
    await client.query("BEGIN");
    // Not a session lock: all of PGlite's connections are one session.
    await client.query("SELECT pg_advisory_xact_lock($1)", [MIGRATION_LOCK]);
    const [next] = await pendingMigrations(client, known);
    if (next) await apply(client, next);
    await client.query("COMMIT");
    if (!next) return applied;
    applied.push(next.name);
  }
}

/** Returns the names of those that it applied. */
export function migrate(url: string, known = readMigrations()): Promise<string[]> {
  return withConnection(url, (client) => migrateOn(client, known));
}

import type pg from "pg";
import { counted } from "@/lib/formats/count";
import { dropOwnObjects, ownTables, quote } from "@/lib/platform/database/catalog";
import { withConnection } from "@/lib/platform/database/connection";
import {
  appliedMigrations,
  type Migration,
  MIGRATION_LOCK,
  migrateOn,
} from "@/lib/platform/database/migrate";
import { ExpectedError, messageOf } from "@/lib/platform/errors";
import { log } from "@/lib/platform/log";

/** All else belongs to one of these. A database that was only started once has a setup link, and none of them. */
const WORK = new Map([
  ["Project", "project"],
  ["User", "account"],
  ["Model", "model"],
]);

export function inUse(place: string): ExpectedError {
  return new ExpectedError("conflict", `${place} is in use. Stop every Undertone on it, and restore again.`);
}

/** Refuses a database that is in use or holds work. Returns the migrations that it has. */
export async function requireVacant(
  client: pg.Client,
  known: Migration[],
  place: string,
): Promise<Migration[]> {
  const applied = await appliedMigrations(client, known);
  const held: string[] = [];
  for (const { name } of await ownTables(client, applied)) {
    const noun = WORK.get(name);
    if (!noun) continue;
    const { rows } = await client.query<{ count: number }>(`SELECT count(*)::int FROM ${quote(name)}`);
    if (rows[0]?.count) held.push(counted(rows[0].count, noun));
  }
  if (held.length > 0) {
    throw new ExpectedError(
      "conflict",
      `${place} holds work (${held.join(", ")}), which a restore never replaces. Choose a new or empty one.`,
    );
  }
  // Putting it back after a failure drops by name, so none of these names may be another program's.
  const [foreign] = applied.length === 0 ? await ownTables(client, known) : [];
  if (foreign) {
    throw new ExpectedError(
      "conflict",
      `${place} has another program's table "${foreign.name}". Choose an empty one.`,
    );
  }
  // Only our own role's sessions count: a hosted Postgres has monitors of its own.
  const others = await client.query(
    `SELECT FROM pg_stat_activity WHERE datname = current_database() AND usename = session_user
       AND backend_type = 'client backend' AND pid <> pg_backend_pid()`,
  );
  if (others.rows.length > 0) throw inUse(place);
  return applied;
}

/** Brings a database without work to exactly these migrations, be they fewer or more than it has. */
export async function setLevel(client: pg.Client, known: Migration[], level: Migration[]): Promise<void> {
  const applied = await appliedMigrations(client, known);
  if (applied.length > level.length) await dropOwnObjects(client, applied);
  await migrateOn(client, level);
}

/** Keeps other starts waiting while `work` fills a vacant database, and makes it as it was if that fails. */
export function withVacantDatabase<T>(
  url: string,
  { known, place }: { known: Migration[]; place: string },
  work: (client: pg.Client) => Promise<T>,
): Promise<T> {
  return withConnection(url, async (client) => {
    const locked = await client.query("SELECT WHERE pg_try_advisory_lock($1)", [MIGRATION_LOCK]);
    if (locked.rows.length === 0) throw inUse(place);
    async function putBack(level: Migration[]): Promise<void> {
      await client.query("ROLLBACK");
      await dropOwnObjects(client, await appliedMigrations(client, known));
      await migrateOn(client, level);
    }
    try {
      const before = await requireVacant(client, known, place);
      return await work(client).catch(async (error: unknown) => {
        await putBack(before).catch((fault: unknown) =>
          log.warn({ cause: messageOf(fault) }, "The tables that the restore made could not be removed"),
        );
        throw error;
      });
    } finally {
      // PGlite's one session outlives this connection.
      await client.query("SELECT pg_advisory_unlock($1)", [MIGRATION_LOCK]).catch(() => undefined);
    }
  });
}

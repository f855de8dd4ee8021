import pg from "pg";
import type { Migration } from "./migrate";

export interface Column {
  name: string;
  /** As SQL writes it. */
  type: string;
}

export interface Table {
  name: string;
  /** Without those that Postgres computes. */
  columns: Column[];
}

export const quote = pg.escapeIdentifier;

const IN_SCHEMA = "(SELECT oid FROM pg_namespace WHERE nspname = current_schema())";
const NAMING = /\b(?:TABLE|VIEW|TYPE|SEQUENCE|FUNCTION|RENAME TO)\s+(?:IF NOT EXISTS\s+)?(?:"(\w+)"|(\w+))/gi;

/** A database at DATABASE_URL may hold other things too, which are not ours to copy or to drop. */
function namesIn(migrations: readonly Migration[]): string[] {
  return migrations.flatMap(({ sql }) =>
    Array.from(sql.matchAll(NAMING), ([, quoted, bare = ""]) => quoted ?? bare.toLowerCase()),
  );
}

/** The tables that these migrations made. */
export async function ownTables(client: pg.Client, migrations: readonly Migration[]): Promise<Table[]> {
  const { rows } = await client.query<Table>(
    `SELECT relname AS name,
       json_agg(json_build_object('name', attname, 'type', format_type(atttypid, atttypmod)) ORDER BY attnum) AS columns
     FROM pg_class JOIN pg_attribute ON attrelid = pg_class.oid
     WHERE relnamespace = ${IN_SCHEMA} AND relkind = 'r' AND relname = ANY($1)
       AND attnum > 0 AND NOT attisdropped AND attgenerated = ''
     GROUP BY relname ORDER BY relname`,
    [namesIn(migrations)],
  );
  return rows;
}

/** The last number that each of their sequences gave out, where it has given any. */
export async function ownSequences(
  client: pg.Client,
  migrations: readonly Migration[],
): Promise<Record<string, string>> {
  const { rows } = await client.query<{ name: string; value: string | null }>(
    `SELECT relname AS name, pg_sequence_last_value(oid)::text AS value FROM pg_class sequence
     WHERE relnamespace = ${IN_SCHEMA} AND relkind = 'S' AND (relname = ANY($1) OR EXISTS (
       SELECT FROM pg_depend JOIN pg_class owner ON owner.oid = refobjid
       WHERE objid = sequence.oid AND deptype IN ('a', 'i') AND owner.relname = ANY($1)))
     ORDER BY relname`,
    [namesIn(migrations)],
  );
  return Object.fromEntries(rows.flatMap(({ name, value }) => (value === null ? [] : [[name, value]])));
}

/** Drops all that these migrations made, and the record of them. It needs no right to the schema itself. */
export async function dropOwnObjects(client: pg.Client, migrations: readonly Migration[]): Promise<void> {
  const { rows } = await client.query<{ type: string; identity: string }>(
    `SELECT found.type, found.identity FROM (
       SELECT tableoid, oid, relname AS name, relnamespace AS schema FROM pg_class WHERE relkind IN ('r', 'v', 'm', 'S')
       UNION ALL SELECT tableoid, oid, proname, pronamespace FROM pg_proc
       UNION ALL SELECT tableoid, oid, typname, typnamespace FROM pg_type WHERE typtype = 'e'
     ) object, pg_identify_object(object.tableoid, object.oid, 0) found
     WHERE object.schema = ${IN_SCHEMA} AND object.name = ANY($1)`,
    [[...namesIn(migrations), "_prisma_migrations"]],
  );
  // Several statements in one query are one transaction.
  await client.query(
    rows.map(({ type, identity }) => `DROP ${type} IF EXISTS ${identity} CASCADE;`).join(""),
  );
}

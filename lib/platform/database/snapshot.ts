import type pg from "pg";
import { ExpectedError } from "../errors";
import { quote, type Table } from "./catalog";
import { withConnection } from "./connection";
import { appliedMigrations, hasHistory, type Migration } from "./migrate";

/** The database at one moment, whatever is written to it meanwhile. */
export interface Snapshot {
  client: pg.Client;
  applied: Migration[];
}

/** So that values have one spelling on every server, and no limit of the server's ends a long copy. */
export const COPY_SETTINGS = `
  SET LOCAL TimeZone = 'UTC'; SET LOCAL DateStyle = 'ISO'; SET LOCAL IntervalStyle = 'postgres';
  SET LOCAL extra_float_digits = 1; SET LOCAL bytea_output = 'hex'; SET LOCAL synchronize_seqscans = off;
  SET LOCAL statement_timeout = 0; SET LOCAL idle_in_transaction_session_timeout = 0`;

const BATCH_CHARACTERS = 1_000_000;
const FIRST_FETCH = 20;
const LARGEST_FETCH = 500;

/** It holds up nothing but a migration. On PGlite, everything waits for it. */
export function withSnapshot<T>(
  url: string,
  { known, signal }: { known: Migration[]; signal?: AbortSignal },
  work: (snapshot: Snapshot) => Promise<T>,
): Promise<T> {
  return withConnection(url, async (client) => {
    if (!(await hasHistory(client))) throw new ExpectedError("not_found", "The database holds no work yet.");
    const hangUp = (): void => void client.end();
    signal?.throwIfAborted();
    signal?.addEventListener("abort", hangUp);
    try {
      // The snapshot is taken by the first query, and so after any migration that the lock waited for.
      await client.query(`BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY; ${COPY_SETTINGS};
        LOCK TABLE _prisma_migrations IN ACCESS SHARE MODE`);
      const result = await work({ client, applied: await appliedMigrations(client, known) });
      await client.query("COMMIT");
      return result;
    } finally {
      signal?.removeEventListener("abort", hangUp);
    }
  });
}

export async function countRows({ client }: Snapshot, { name }: Table): Promise<number> {
  const { rows } = await client.query<{ count: string }>(`SELECT count(*) FROM ${quote(name)}`);
  return Number(rows[0]?.count);
}

/**
 * A table's rows, about a megabyte at a time. Each is a JSON array of its values as Postgres spells them, which
 * keeps every digit, and JSON's null apart from SQL's.
 */
export async function* readRows({ client }: Snapshot, { name, columns }: Table): AsyncGenerator<string[]> {
  const values = columns.map((column) => `${quote(column.name)}::text`).join(", ");
  await client.query(
    `DECLARE copied NO SCROLL CURSOR FOR SELECT to_json(ARRAY[${values}])::text AS line FROM ${quote(name)}`,
  );
  let batch: string[] = [];
  let characters = 0;
  let longest = 1;
  for (let wanted = FIRST_FETCH; ; wanted = Math.min(LARGEST_FETCH, Math.ceil(BATCH_CHARACTERS / longest))) {
    const { rows } = await client.query<{ line: string }>(`FETCH ${wanted} FROM copied`);
    longest = Math.max(longest / 2, ...rows.map(({ line }) => line.length));
    for (const { line } of rows) {
      batch.push(line);
      characters += line.length;
      if (characters < BATCH_CHARACTERS) continue;
      yield batch;
      batch = [];
      characters = 0;
    }
    if (rows.length < wanted) break;
  }
  if (batch.length > 0) yield batch;
  await client.query("CLOSE copied");
}

import type pg from "pg";
import { quote, type Table } from "./catalog";
import { COPY_SETTINGS } from "./snapshot";

interface ForeignKey {
  owner: string;
  name: string;
  definition: string;
}

/**
 * Empties the tables, and lets `fill` insert rows in any order. Tables refer to each other in circles, and only a
 * superuser may turn the checks off. So the foreign keys are dropped, and making them again checks every row.
 * Call it inside a transaction.
 */
export async function refill(client: pg.Client, tables: Table[], fill: () => Promise<void>): Promise<void> {
  const names = tables.map(({ name }) => quote(name));
  const runAll = (statements: string[]): Promise<unknown> => client.query(statements.join(";"));
  await client.query(COPY_SETTINGS);
  const { rows: keys } = await client.query<ForeignKey>(
    `SELECT conrelid::regclass::text AS owner, conname AS name, pg_get_constraintdef(oid) AS definition
     FROM pg_constraint WHERE contype = 'f' AND conrelid = ANY($1::regclass[]) ORDER BY oid`,
    [names],
  );
  await runAll([
    ...keys.map(({ owner, name }) => `ALTER TABLE ${owner} DROP CONSTRAINT ${quote(name)}`),
    // What a trigger wrote is among the rows already.
    ...names.map((name) => `ALTER TABLE ${name} DISABLE TRIGGER USER; DELETE FROM ${name}`),
  ]);
  await fill();
  await runAll([
    ...names.map((name) => `ALTER TABLE ${name} ENABLE TRIGGER USER; ANALYZE ${name}`),
    ...keys.map(
      ({ owner, name, definition }) => `ALTER TABLE ${owner} ADD CONSTRAINT ${quote(name)} ${definition}`,
    ),
  ]);
}

/** Takes lines as `readRows` gives them, and returns how many went in. */
export async function insertRows(
  client: pg.Client,
  { name, columns }: Table,
  lines: string[],
): Promise<number> {
  const { rowCount } = await client.query(
    `INSERT INTO ${quote(name)} (${columns.map((column) => quote(column.name)).join(", ")}) OVERRIDING SYSTEM VALUE
     SELECT ${columns.map(({ type }, index) => `(line->>${index})::${type}`).join(", ")}
     FROM jsonb_array_elements($1::jsonb) line`,
    [`[${lines.join(",")}]`],
  );
  return rowCount ?? 0;
}

export async function setSequences(client: pg.Client, values: Record<string, string>): Promise<void> {
  for (const [name, value] of Object.entries(values)) {
    await client.query("SELECT setval($1::regclass, $2::bigint)", [quote(name), value]);
  }
}

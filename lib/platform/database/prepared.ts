import { poolOf, type Prisma, type Transaction } from "./client";
import { PREPARED, statementName } from "./statement-name";

/**
 * Runs a statement that each connection parses and plans only once. It is for those that annotators wait on. The text
 * must be one of a few, and must name its columns, or give a row as JSON: Postgres refuses it once `*` means others.
 * Outside a transaction it goes straight to `pg`, so cast a count to `int`: the two read a `bigint` differently.
 */
export async function prepared<Row>(tx: Transaction, statement: Prisma.Sql): Promise<Row[]> {
  const [text, { values }] = [PREPARED + statement.text, statement];
  const pool = poolOf(tx);
  if (!pool) return tx.$queryRawUnsafe<Row[]>(text, ...values);
  return (await pool.query<Row & object>({ name: statementName(text), text, values })).rows;
}

/** For a statement that always gives a row. */
export async function preparedRow<Row>(tx: Transaction, statement: Prisma.Sql): Promise<Row> {
  const [row] = await prepared<Row>(tx, statement);
  if (!row) throw new Error(`No row came from: ${statement.text}`);
  return row;
}

/** A record as `to_json` gives it. */
export type AsJson<Row> = {
  [Column in keyof Row]: Column extends `${string}At` ? string | null : Row[Column];
};

export function withDates<Row>(row: AsJson<Row>): Row {
  const revived: Record<string, unknown> = row;
  for (const column in revived) {
    const value = revived[column];
    if (typeof value === "string" && column.endsWith("At")) revived[column] = new Date(value);
  }
  return revived as Row;
}

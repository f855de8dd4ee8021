import { config } from "../config";
import type { Prisma, Transaction } from "./client";

const MARK = "/* prepared */";

const names = new Map<string, string>();

/** For the driver. PGlite's connections share one session, in which their names would collide. */
export function statementName({ sql }: { sql: string }): string {
  if (config.onPglite || !sql.startsWith(MARK)) return "";
  const name = names.get(sql) ?? `undertone_${names.size}`;
  names.set(sql, name);
  return name;
}

/**
 * Runs a statement that each connection parses and plans only once. It is for those that annotators wait on. The text
 * must be one of a few, and must name its columns, or give a row as JSON: Postgres refuses it once `*` means others.
 */
export function prepared<Row>(tx: Transaction, { text, values }: Prisma.Sql): Promise<Row[]> {
  return tx.$queryRawUnsafe<Row[]>(MARK + text, ...values);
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

import type pg from "pg";
import { CLIPS_IN_BLOCK, FIRST_BLOCK } from "./first-block";

/** Every table that work on a clip writes to, and whether its rows have ids of their own. */
const TABLES = {
  Item: true,
  Track: true,
  Roster: true,
  DraftRun: true,
  Episode: true,
  Draft: false,
  Slot: false,
  Assignment: true,
  Annotation: false,
  Verdict: false,
  Edit: false,
  Submission: true,
  Review: true,
  Ruling: false,
  Resolution: true,
  QaPair: true,
  Sighting: false,
};

/** Where a copy's own prefix goes in an id. */
const MARK = "@@@@@@@@";
const UUID = /[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}/g;

interface Column {
  name: string;
  type: string;
}

/** By id: its form in the copies, where it keeps its place in the order of making. */
async function markedIds(database: pg.Client): Promise<Map<string, string>> {
  const selects = Object.entries(TABLES).flatMap(([table, hasIds]) =>
    hasIds ? [`SELECT id FROM "${table}"`] : [],
  );
  const { rows } = await database.query<{ id: string }>(`${selects.join(" UNION ")} ORDER BY id`);
  return new Map(rows.map(({ id }, n) => [id, `${MARK}-${n.toString(16).padStart(4, "0")}${id.slice(13)}`]));
}

/** Those that count up by themselves are left to do so. */
async function columnsOf(database: pg.Client, table: string): Promise<Column[]> {
  const { rows } = await database.query<Column>(
    `SELECT attname AS name, format_type(atttypid, atttypmod) AS type FROM pg_attribute
     WHERE attrelid = $1::text::regclass AND attnum > 0 AND NOT attisdropped AND attgenerated = ''
       AND pg_get_serial_sequence($1, attname) IS NULL`,
    [`"${table}"`],
  );
  return rows;
}

function copyOf({ name, type }: Column, rows: readonly Record<string, string | null>[]): string {
  const holds = (text: string): boolean => rows.some((row) => row[name]?.includes(text));
  let value = `original."${name}"`;
  if (holds(MARK)) value = `replace(${value}, '${MARK}', copy.prefix)`;
  if (holds(FIRST_BLOCK)) value = `replace(${value}, '${FIRST_BLOCK}', copy.block)`;
  return `${value}::${type}${name === "ordinal" ? ` + copy.n * ${CLIPS_IN_BLOCK}` : ""}`;
}

async function copyTable(
  database: pg.Client,
  table: string,
  ids: ReadonlyMap<string, string>,
  { copies, firstPrefix }: { copies: number; firstPrefix: number },
): Promise<void> {
  const columns = await columnsOf(database, table);
  const list = (item: (name: string) => string): string =>
    columns.map(({ name }) => item(`"${name}"`)).join();
  const read = await database.query(`SELECT ${list((name) => `${name}::text`)} FROM "${table}"`);
  const originals = JSON.stringify(read.rows).replace(UUID, (id) => ids.get(id) ?? id);
  const rows = JSON.parse(originals) as Record<string, string | null>[];
  await database.query(
    `WITH original AS MATERIALIZED (SELECT * FROM json_to_recordset($1) AS given(${list((name) => `${name} text`)})),
       copy AS MATERIALIZED (
         SELECT n, lpad(to_hex($3::bigint + n), 8, '0') AS prefix, 'b' || lpad(n::text, 6, '0') AS block
         FROM generate_series(1, $2::int) n)
     INSERT INTO "${table}" (${list((name) => name)})
     SELECT made.* FROM copy,
       LATERAL (SELECT ${columns.map((column) => copyOf(column, rows)).join()} FROM original OFFSET 0) made`,
    [originals, copies, firstPrefix],
  );
}

/** Repeats the database's one block of clips, row for row, under new ids. */
export async function copyBlock(database: pg.Client, copies: number): Promise<void> {
  const ids = await markedIds(database);
  // A version 7 id begins with its time, so each copy is a minute older than the next, and all are in the past.
  const firstPrefix = Math.floor(Date.now() / 2 ** 16) - copies - 100;
  // The tables refer to each other in circles, so their keys are not checked meanwhile, and no trigger runs.
  await database.query("SET session_replication_role = replica");
  for (const table of Object.keys(TABLES)) await copyTable(database, table, ids, { copies, firstPrefix });
  await database.query("RESET session_replication_role");
  await database.query(`UPDATE "Project" SET "openedCount" = (SELECT count(*) FROM "Item")`);
  await database.query(`UPDATE "Tally" SET amount = amount * $1`, [copies + 1]);
  // What Postgres would have done by itself over the weeks of such a study.
  await database.query("VACUUM ANALYZE");
  await database.query("CHECKPOINT");
}

import { type Limits, sizeProblem, TABLE_LIMITS } from "../limits";
import { inLineOrder, type Problem } from "../problem";
import { decodeText } from "../text";
import { type Columns, describeMissing, keysOf } from "./columns";
import { readDelimited } from "./delimited";
import { looksLikeJson, readJsonRecords } from "./json";
import { type DecimalMark, decimalMarksIn, type Reading, readNumber, readSeconds } from "./numbers";
import { type Layout, layOut, readRow, type Row } from "./rows";

export type { Column, Columns } from "./columns";
export type { Row } from "./rows";

/** Neither is set for an empty cell. */
export interface CellNumber {
  value?: number;
  problem?: Problem;
}

export interface Table<Key extends string> {
  /** Those of the caller's columns that the file has. */
  found: Key[];
  /** Empty where the file could not be read at all; `problems` says why. */
  rows: Row<Key>[];
  problems: Problem[];
  /** With the decimal mark that the table itself uses. */
  number(row: Row<Key>, key: Key): CellNumber;
  /** From a number, `m:ss` or `h:mm:ss`. */
  seconds(row: Row<Key>, key: Key): CellNumber;
}

function tableOf<Key extends string>(
  { found, rows, problems }: Pick<Table<Key>, "found" | "rows" | "problems">,
  delimiter?: string,
): Table<Key> {
  const shown = new Map<Key, DecimalMark[]>();
  const marksIn = (key: Key): DecimalMark[] => {
    const marks = shown.get(key) ?? decimalMarksIn(rows.map(({ cells }) => cells[key]));
    shown.set(key, marks);
    return marks;
  };
  /** The column's own, or else the other columns'. Semicolons are what a spreadsheet uses beside decimal commas. */
  const markOf = (key: Key, text: string): DecimalMark | undefined => {
    const [mark, rival] = new Set(marksIn(key).length > 0 ? marksIn(key) : found.flatMap(marksIn));
    if (mark) return rival ? undefined : mark;
    return delimiter === ";" && text.includes(",") ? "," : undefined;
  };
  const reader =
    (read: (text: string, mark: DecimalMark | undefined) => Reading) =>
    ({ line, cells, raw }: Row<Key>, key: Key): CellNumber => {
      const [text, given] = [cells[key], raw[key]];
      if (text === "") return {};
      const reading = typeof given === "number" ? { value: given } : read(text, markOf(key, text));
      if ("value" in reading) return reading;
      return { problem: { severity: "error", line, field: key, message: reading.fault } };
    };
  return {
    found,
    rows,
    problems: inLineOrder(problems),
    number: reader(readNumber),
    seconds: reader(readSeconds),
  };
}

function unread<Key extends string>(problems: Problem[]): Table<Key> {
  return tableOf<Key>({ found: [], rows: [], problems });
}

/** `readTable` for text that is already decoded. */
export function parseTable<Key extends string>(
  text: string,
  columns: Columns<Key>,
  limits: Limits = TABLE_LIMITS,
): Table<Key> {
  if (text.trim() === "") return unread([{ severity: "error", message: "This file is empty." }]);
  const { header, records, problems } = looksLikeJson(text)
    ? readJsonRecords(text, columns)
    : readDelimited(text, columns);

  const layouts = new Map<string, Layout<Key>>();
  const layoutOf = (names: readonly string[]): Layout<Key> => {
    const id = JSON.stringify(names);
    const layout = layouts.get(id) ?? layOut(names, columns);
    layouts.set(id, layout);
    return layout;
  };
  const headerLayout = header && layoutOf(header.names);
  const rows: Row<Key>[] = [];
  for (const record of records) {
    const layout = headerLayout && record.names === header.names ? headerLayout : layoutOf(record.names);
    const row = readRow(record, layout, columns, limits);
    if ("severity" in row) problems.push(row);
    else if (keysOf(columns).some((key) => row.cells[key]) || Object.keys(row.others).length > 0)
      rows.push(row);
  }

  const places = [...layouts.values()].flat();
  const found = keysOf(columns).filter((key) => places.some((place) => "key" in place && place.key === key));
  const first = header ?? records[0];
  const missing = first && describeMissing(columns, found, first.names);
  if (missing) return unread([{ severity: "error", line: first.line, message: missing }]);
  return tableOf({ found, rows, problems }, header?.delimiter);
}

/** The one reader of CSV, TSV, JSON arrays and JSON Lines, told apart by content. */
export function readTable<Key extends string>(
  bytes: Uint8Array,
  columns: Columns<Key>,
  { encoding, limits = TABLE_LIMITS }: { encoding?: string; limits?: Limits } = {},
): Table<Key> {
  const tooLarge = sizeProblem(bytes.length, limits);
  if (tooLarge) return unread([tooLarge]);
  const { text, problems } = decodeText(bytes, encoding);
  if (text === undefined) return unread(problems);
  const table = parseTable(text, columns, limits);
  return { ...table, problems: inLineOrder([...problems, ...table.problems]) };
}

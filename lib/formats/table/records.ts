import type { Problem } from "../problem";

/** A row of a table or an object of a JSON file, before its columns are told apart. */
export interface TableRecord {
  line: number;
  names: readonly string[];
  values: readonly unknown[];
}

export interface Records {
  /** Undefined for JSON, where each record has its own names. */
  header?: { line: number; delimiter: string; names: readonly string[] };
  records: TableRecord[];
  problems: Problem[];
}

// This build needs nothing of Node's, so charts can be saved in the browser.
import { stringify } from "csv-stringify/browser/esm/sync";

export type CsvCell = string | number | boolean | null | undefined;

/** Spreadsheets look past leading space, and take the full-width signs too. */
const FORMULA = /^(?:[\t\r\n]|[\s\p{Cc}\p{Cf}]*[=+\-@＝＋－＠])/u;

/**
 * RFC 4180. Text that a spreadsheet would run gets an apostrophe in front; numbers stay numbers, negative ones too.
 * Excel reads UTF-8 only after a byte order mark, so a file that people download should have `bom`.
 */
export function writeCsv(rows: readonly (readonly CsvCell[])[], { bom = false } = {}): string {
  const table = stringify([...rows], {
    record_delimiter: "\r\n",
    quoted_match: /[\r\n\t;]/,
    cast: {
      string: (text) => (FORMULA.test(text) ? `'${text}` : text),
      number: (value) => (Number.isFinite(value) ? String(value) : ""),
      boolean: String,
    },
  });
  return bom ? `\uFEFF${table}` : table;
}

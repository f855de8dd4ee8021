import { CsvError, type Options, parse } from "csv-parse/sync";
import { countLineEnds } from "../json-lines";

export interface CsvRecord {
  /** Where the record starts. */
  line: number;
  cells: string[];
  /** A cell starts with a quotation mark that does not close it, so the marks were read as text. */
  hasOpenQuote?: boolean;
}

const LINE_FEED = 0x0a;
const MAX_RECORD_BYTES = 4 * 1024 * 1024;
/** csv-parse is slow on empty and short rows, so it is given only the stretches that have quotation marks. */
const RECORDS_AT_ONCE = 20;

function optionsFor(delimiter: string): Options {
  return { delimiter, record_delimiter: "\n", relax_column_count: true, trim: true };
}

/** One line by itself, so that a stray quotation mark cannot swallow the rows below. */
export function splitLine(text: string, delimiter: string): Omit<CsvRecord, "line"> {
  if (!text.includes('"')) return { cells: text.split(delimiter) };
  try {
    const [cells = []] = parse(text, { ...optionsFor(delimiter), relax_quotes: true });
    return { cells };
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    return { cells: text.split(delimiter), hasOpenQuote: true };
  }
}

/** Reads by RFC 4180 as far as that goes, takes the line that breaks it alone, and goes on. */
export function splitRecords(text: string, delimiter: string, firstLine: number): CsvRecord[] {
  const bytes = Buffer.from(text.endsWith("\n") ? text : `${text}\n`);
  const records: CsvRecord[] = [];
  let line = firstLine;
  let offset = 0;

  const take = (record: Omit<CsvRecord, "line">): null => {
    records.push({ line, ...record });
    const lineCount = record.cells.reduce((count, cell) => count + countLineEnds(cell), 1);
    for (let passed = 0; passed < lineCount; passed++) offset = bytes.indexOf(LINE_FEED, offset) + 1;
    line += lineCount;
    return null;
  };

  while (offset < bytes.length) {
    const next = bytes.toString("utf8", offset, bytes.indexOf(LINE_FEED, offset));
    if (!next.includes('"')) {
      take(splitLine(next, delimiter));
      continue;
    }
    try {
      parse(bytes.subarray(offset), {
        ...optionsFor(delimiter),
        max_record_size: MAX_RECORD_BYTES,
        to: RECORDS_AT_ONCE,
        on_record: (cells) => take({ cells }),
      });
    } catch (error) {
      if (!(error instanceof CsvError)) throw error;
      take(splitLine(bytes.toString("utf8", offset, bytes.indexOf(LINE_FEED, offset)), delimiter));
    }
  }
  return records;
}

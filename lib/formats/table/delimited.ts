import { counted } from "../count";
import { type Problem, quoted } from "../problem";
import { cleanCell } from "./cell";
import { type Columns, foldName } from "./columns";
import { type CsvRecord, splitRecords } from "./csv";
import { findHeader } from "./header";
import type { Records } from "./records";

const CODE_FENCE = "```";

function fromLine(text: string, line: number): string {
  let start = 0;
  for (let passed = 1; passed < line; passed++) start = text.indexOf("\n", start) + 1;
  return text.slice(start);
}

/** Files that were joined end to end repeat their header, not always in the same order. */
function isHeaderAgain(cells: readonly string[], folded: ReadonlySet<string>): boolean {
  const filled = cells.filter(Boolean);
  if (filled.length < folded.size || !filled.every((cell) => folded.has(foldName(cell)))) return false;
  return new Set(filled.map(foldName)).size === folded.size;
}

/** Two stray quotation marks make one cell of the whole rows between them. */
function holdsWholeRows(cells: readonly string[], delimiter: string, width: number): boolean {
  if (width < 2 || !cells.some((cell) => cell.includes("\n"))) return false;
  const lines = cells.join(delimiter).split("\n");
  return lines.every((line) => line.split(delimiter).length === width);
}

function problemOf(record: CsvRecord, names: readonly string[], delimiter: string): Problem | undefined {
  const { line, cells, hasOpenQuote } = record;
  const width = cells.findLastIndex(Boolean) + 1;
  if (width > names.length) {
    const cause = hasOpenQuote
      ? "A quotation mark is not closed."
      : `Put quotation marks around any value with ${delimiter === "\t" ? "a tab" : `"${delimiter}"`} in it.`;
    const message = `This row has ${counted(width, "cell")} and the header ${names.length}, so it is left out. ${cause}`;
    return { severity: "error", line, message };
  }
  if (holdsWholeRows(cells, delimiter, names.length)) {
    const message = "A cell in quotation marks holds what look like whole rows. Check for a stray mark.";
    return { severity: "warning", line, message };
  }
  if (hasOpenQuote && delimiter !== "\t") {
    return { severity: "warning", line, message: "A quotation mark is not closed, and is read as text." };
  }
  return undefined;
}

export function readDelimited<Key extends string>(text: string, columns: Columns<Key>): Records {
  const { line: headerLine, delimiter } = findHeader(text, columns);
  const [first, ...rest] = splitRecords(fromLine(text, headerLine), delimiter, headerLine);
  const header = { line: headerLine, delimiter, names: first?.cells.map(cleanCell) ?? [] };
  const folded = new Set(header.names.filter(Boolean).map(foldName));
  const read: Records = { header, records: [], problems: [] };
  let names = header.names;

  for (const record of rest) {
    const { line } = record;
    const cells = record.cells.map(cleanCell);
    const [opening = ""] = cells;
    if (!cells.some(Boolean) || (cells.length === 1 && opening === CODE_FENCE)) continue;
    if (isHeaderAgain(cells, folded)) {
      names = cells;
    } else if (cells.length === 1 && names.length > 1 && opening.startsWith("#")) {
      read.problems.push({
        severity: "warning",
        line,
        message: `The comment ${quoted(opening)} is passed over.`,
      });
    } else {
      const problem = problemOf({ ...record, cells }, names, delimiter);
      if (problem) read.problems.push(problem);
      if (problem?.severity !== "error") read.records.push({ line, names, values: cells });
    }
  }
  return read;
}

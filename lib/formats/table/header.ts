import { cleanCell } from "./cell";
import { type Columns, foldedNamesOf, foldName, keysOf, placeColumns } from "./columns";
import { splitLine } from "./csv";

export interface Header {
  line: number;
  delimiter: string;
  /** How many of the columns it names. */
  known: number;
}

const DELIMITERS = [",", "\t", ";", "|"];
/** Excel's way of naming the delimiter. */
const SEP_LINE = /^"?sep=([^"])/i;
const LINES_SEARCHED = 100;
const MAX_HEADER_LENGTH = 20_000;

/** The line and delimiter that show the most known columns, and of those the most cells. Above it is a title. */
export function findHeader<Key extends string>(text: string, columns: Columns<Key>): Header {
  const lines = text.split("\n", LINES_SEARCHED);
  const declared = SEP_LINE.exec(text)?.[1];
  const wanted = new Set(keysOf(columns).flatMap((key) => foldedNamesOf(key, columns)));
  let best = { line: 1, delimiter: declared ?? ",", known: -1, width: 0 };

  for (const [index, line] of lines.entries()) {
    if (line.trim() === "" || (declared && index === 0)) continue;
    for (const delimiter of new Set([declared ?? ",", ...DELIMITERS])) {
      const names = splitLine(line.slice(0, MAX_HEADER_LENGTH), delimiter).cells.map(cleanCell);
      const known = names.some((name) => wanted.has(foldName(name))) ? placeColumns(names, columns).size : 0;
      const width = names.filter(Boolean).length;
      const isWider = width > best.width && (best.line === index + 1 || best.width <= 1);
      if (known > best.known || (known === best.known && isWider)) {
        best = { line: index + 1, delimiter, known, width };
      }
    }
  }
  return { line: best.line, delimiter: best.delimiter, known: best.known };
}

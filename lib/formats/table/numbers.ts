import { quoted } from "../problem";
import { parseTime } from "../time";

export type DecimalMark = "." | ",";

/** A value, or why the text is not one. */
export type Reading = { value: number } | { fault: string };

const WRITTEN_WITH: Readonly<Record<DecimalMark, RegExp>> = {
  ".": /^[+-]?(?:\d+|[1-9]\d{0,2}(?:[, '’]\d{3})+|(?=\.\d))(?:\.\d*)?(?:e[+-]?\d+)?$/i,
  ",": /^[+-]?(?:\d+|[1-9]\d{0,2}(?:[. '’]\d{3})+|(?=,\d))(?:,\d*)?(?:e[+-]?\d+)?$/i,
};

function tidy(text: string): string {
  return text.normalize("NFKC").replace(/^[−–]/, "-");
}

function readWith(mark: DecimalMark, text: string): number | undefined {
  if (!WRITTEN_WITH[mark].test(text)) return undefined;
  const grouping = mark === "." ? /[, '’]/g : /[. '’]/g;
  const value = Number(text.replace(grouping, "").replace(",", "."));
  return Number.isFinite(value) ? value : undefined;
}

/** The marks of those cells that can be read in only one way: `1,5` shows a comma, `1,500` nothing. */
export function decimalMarksIn(cells: readonly string[]): DecimalMark[] {
  const marked = cells.filter((cell) => /[.,]/.test(cell)).map(tidy);
  const shows = (mark: DecimalMark, other: DecimalMark): boolean =>
    marked.some((cell) => WRITTEN_WITH[mark].test(cell) && !WRITTEN_WITH[other].test(cell));
  return [...(shows(".", ",") ? (["."] as const) : []), ...(shows(",", ".") ? ([","] as const) : [])];
}

/** `mark` settles `1,500` and `1.500`. Without one, a point is decimal and a comma is ambiguous. */
export function readNumber(text: string, mark: DecimalMark | undefined): Reading {
  const written = tidy(text);
  const [withPoint, withComma] = [readWith(".", written), readWith(",", written)];
  const value = mark === "," ? (withComma ?? withPoint) : (withPoint ?? withComma);
  if (value === undefined) return { fault: `${quoted(text)} is not a number.` };
  if (mark === undefined && written.includes(",") && withComma !== undefined && withComma !== value) {
    return { fault: `${quoted(text)} could be ${withComma} or ${value}. Write it as one of those.` };
  }
  return { value };
}

export function readSeconds(text: string, mark: DecimalMark | undefined): Reading {
  const written = tidy(text).replace(/ ?(?:s|secs?|seconds)$/i, "");
  if (/^[\d:.,]+ ?[ap]m$/i.test(written)) {
    return { fault: `${quoted(text)} was turned into a time of day. Write it in seconds, or as h:mm:ss.` };
  }
  if (readWith(".", written) !== undefined || readWith(",", written) !== undefined) {
    return readNumber(written, mark);
  }
  const value = parseTime(written);
  return value === undefined ? { fault: `${quoted(text)} is not a time such as 75.5 or 1:15.5.` } : { value };
}

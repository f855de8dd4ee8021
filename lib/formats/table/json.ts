import { countLineEnds, type JsonLines, parseJsonLines } from "../json-lines";
import { quoted } from "../problem";
import { type Columns, placeColumns } from "./columns";
import type { Records } from "./records";

const OPENS_JSON = /^[ \t]*(?:\[[ \t]*)?(?:\{[ \t]*(?:["'“}]|$)|\[\]?[ \t]*$)/m;
const TITLE = /^[^{}[\]"]*\n/;

export function isJsonObject(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** By its first few lines, since a comment or a code fence may come first. */
export function looksLikeJson(text: string): boolean {
  const opening = text.trimStart().split("\n", 4);
  return opening.some((line) => OPENS_JSON.test(line.slice(0, 100)));
}

/** The elements of the list under `key`, each with the line that it starts on. */
export function linesOfList(text: string, key: string, list: readonly unknown[]): JsonLines["lines"] {
  // A list with no line ends needs no second reading.
  if (!text.trimEnd().includes("\n")) return list.map((value) => ({ line: 1, value }));
  const name = JSON.stringify(key).replace(/[^\w"]/g, "\\$&");
  const opening = new RegExp(`${name}\\s*:\\s*(?=\\[)`).exec(text);
  const start = opening ? opening.index + opening[0].length : 0;
  const above = countLineEnds(text.slice(0, start));
  const { lines } = parseJsonLines(text.slice(start));
  return list.map((value, at) => ({ line: above + ((lines[at] ?? lines.at(-1))?.line ?? 1), value }));
}

function parseBelowTitle(text: string): JsonLines {
  const title = looksLikeJson(text) ? TITLE.exec(text)?.[0] : undefined;
  if (!title?.trim()) return parseJsonLines(text);
  const { lines, problems } = parseJsonLines(title.replace(/[^\n]/g, "") + text.slice(title.length));
  const message = `The text above the JSON is passed over: ${quoted(title.trim())}`;
  return { lines, problems: [{ severity: "warning", line: 1, message }, ...problems] };
}

/** The file's values. Where it is one object around one list, as in `{"data": [...]}`, those of the list. */
export function readJsonValues<Key extends string>(text: string, columns: Columns<Key>): JsonLines {
  const read = parseBelowTitle(text);
  const only = read.lines.length === 1 ? read.lines[0]?.value : undefined;
  if (!isJsonObject(only)) return read;

  const known = (value: unknown): number =>
    isJsonObject(value) ? placeColumns(Object.keys(value), columns).size : 0;
  const own = known(only);
  const lists = Object.entries(only).filter(
    (entry): entry is [string, unknown[]] => Array.isArray(entry[1]) && known(entry[1][0]) > own,
  );
  const [list, rival] = lists;
  if (!list) return read;
  if (!rival) return { ...read, lines: linesOfList(text, ...list) };
  const message = `Both "${list[0]}" and "${rival[0]}" hold rows. Save each list as a file of its own.`;
  return { lines: [], problems: [{ severity: "error", message }] };
}

export function readJsonRecords<Key extends string>(text: string, columns: Columns<Key>): Records {
  const { lines, problems } = readJsonValues(text, columns);
  const records: Records["records"] = [];
  for (const { line, value } of lines) {
    if (isJsonObject(value)) records.push({ line, names: Object.keys(value), values: Object.values(value) });
    else problems.push({ severity: "error", line, message: "This is not a JSON object, and is left out." });
  }
  return { records, problems };
}

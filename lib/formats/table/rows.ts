import { excessOf, type Limits } from "../limits";
import { type Problem, quoted } from "../problem";
import { cleanCell } from "./cell";
import { type Columns, foldName, keysOf, placeColumns } from "./columns";
import { isJsonObject } from "./json";
import type { TableRecord } from "./records";

export interface Row<Key extends string> {
  line: number;
  /** Always text, so `007` stays `007`; "" where empty or absent. A JSON list is joined by `|`. */
  cells: Record<Key, string>;
  /** The same cells as JSON gave them, for a column that may hold more than text. */
  raw: Partial<Record<Key, unknown>>;
  /** The filled cells of the other columns, under their names as written. */
  others: Record<string, unknown>;
}

/** What each position of a header holds. A known column that is named twice has two positions. */
export type Layout<Key extends string> = readonly ({ key: Key } | { name: string })[];

export function layOut<Key extends string>(names: readonly string[], columns: Columns<Key>): Layout<Key> {
  const placed = [...placeColumns(names, columns)];
  const keys = new Map(placed.map(([key, at]) => [foldName(names[at] ?? ""), key]));
  const counts = new Map<string, number>();
  return names.map((written, at) => {
    const key = keys.get(foldName(written));
    if (key !== undefined) return { key };
    const name = cleanCell(written) || `column ${at + 1}`;
    const count = (counts.get(name) ?? 0) + 1;
    counts.set(name, count);
    return { name: count > 1 ? `${name} (${count})` : name };
  });
}

function textOf(value: unknown): string {
  if (typeof value === "string") return cleanCell(value);
  if (Array.isArray(value)) return value.map(textOf).join("|");
  if (typeof value === "number" || typeof value === "boolean") return String(value);
  return isJsonObject(value) ? JSON.stringify(value) : "";
}

export function readRow<Key extends string>(
  { line, values }: TableRecord,
  layout: Layout<Key>,
  columns: Columns<Key>,
  limits: Limits,
): Row<Key> | Problem {
  const cells = Object.fromEntries(keysOf(columns).map((key) => [key, ""])) as Record<Key, string>;
  const raw: Row<Key>["raw"] = {};
  const others: [string, unknown][] = [];

  for (const [at, value] of values.entries()) {
    const place = layout[at];
    const text = typeof value === "string" && excessOf(value, limits) ? value : textOf(value);
    if (!place || text === "") continue;
    const refuse = (cause: string): Problem => ({
      severity: "error",
      line,
      field: "key" in place ? place.key : place.name,
      message: `${cause} The row is left out.`,
    });
    const excess = typeof value === "string" && excessOf(value, limits);
    if (excess) return refuse(`This has ${excess}.`);
    if ("name" in place) {
      others.push([place.name, value]);
    } else if (Number.isInteger(value) && !Number.isSafeInteger(value)) {
      return refuse("This number is too long to be read exactly: put it in quotation marks.");
    } else if (cells[place.key] !== "" && cells[place.key] !== text) {
      return refuse(`Two columns have this name, with ${quoted(cells[place.key])} and ${quoted(text)}.`);
    } else {
      cells[place.key] = text;
      raw[place.key] = value;
    }
  }
  return { line, cells, raw, others: Object.fromEntries(others) };
}

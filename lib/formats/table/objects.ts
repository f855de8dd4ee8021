import { jsonrepair } from "jsonrepair";
import type { JsonLines } from "../json-lines";
import { decodeText } from "../text";
import type { Columns } from "./columns";
import { readDelimited } from "./delimited";
import { findHeader } from "./header";
import { isJsonObject, looksLikeJson, readJsonValues } from "./json";
import type { TableRecord } from "./records";

/** A list or an object in one cell, as JSON or as Python prints it. */
const NESTED = /^(?:\[\s*(?:["'].*)?\]|\{\s*["'].*\})$/s;
const MAX_PATH_DEPTH = 16;

function valueOfCell(cell: unknown): unknown {
  if (typeof cell !== "string" || !NESTED.test(cell)) return cell;
  try {
    return JSON.parse(jsonrepair(cell));
  } catch {
    return cell;
  }
}

/** False where another column has taken a part of the path. */
function place(object: Record<string, unknown>, [key = "", ...rest]: string[], value: unknown): boolean {
  if (rest.length === 0) {
    if (Object.hasOwn(object, key)) return false;
    object[key] = value;
    return true;
  }
  const inner = Object.hasOwn(object, key) ? object[key] : (object[key] = Object.create(null) as unknown);
  return isJsonObject(inner) && rest.length < MAX_PATH_DEPTH && place(inner, rest, value);
}

/** `a.b` names `b` inside `a`, as pandas writes nested records. */
function objectOf({ names, values }: TableRecord): { value: unknown; clashes: string[] } {
  const value = Object.create(null) as Record<string, unknown>;
  const clashes = names.filter((name, at) => {
    const path = (name || `column ${at + 1}`).split(".");
    return values[at] && !place(value, path, valueOfCell(values[at]));
  });
  return { value, clashes };
}

/** Nested records from any table or JSON file. `columns` are a few that each has, by which they are found. */
export function readObjects<Key extends string>(bytes: Uint8Array, columns: Columns<Key>): JsonLines {
  const { text = "", problems: ofDecoding } = decodeText(bytes);
  if (looksLikeJson(text) || findHeader(text, columns).known <= 0) {
    const { lines, problems } = readJsonValues(text, columns);
    return { lines, problems: [...ofDecoding, ...problems] };
  }

  const { records, problems } = readDelimited(text, columns);
  const lines = records.map((record) => {
    const { line } = record;
    const { value, clashes } = objectOf(record);
    for (const field of clashes) {
      problems.push({
        severity: "error",
        line,
        field,
        message: "Another column gives this too, and is used.",
      });
    }
    return { line, value };
  });
  return { lines, problems: [...ofDecoding, ...problems] };
}

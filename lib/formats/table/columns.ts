import { quoted } from "../problem";

export interface Column {
  /** Other names that people give it, the likeliest first. Case, spaces and punctuation make no difference. */
  aliases?: readonly string[];
  /** The table must have this column. Its cells may still be empty. */
  required?: boolean;
}

export type Columns<Key extends string> = Readonly<Record<Key, Column>>;

/** Where each known column stands among a header's names. */
export type Placing<Key extends string> = Map<Key, number>;

/** `Start time (s)`, `start_time` and `startTime` fold alike. */
export function foldName(name: string): string {
  return name
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[([](?:s|secs?|seconds)[)\]]/, "")
    .replace(/[^\p{L}\p{N}]/gu, "");
}

export function keysOf<Key extends string>(columns: Columns<Key>): Key[] {
  return Object.keys(columns) as Key[];
}

export function foldedNamesOf<Key extends string>(key: Key, columns: Columns<Key>): string[] {
  return [key, ...(columns[key].aliases ?? [])].map(foldName);
}

/** A column's own name wins over an alias, which then stays one of the other columns. */
export function placeColumns<Key extends string>(
  names: readonly string[],
  columns: Columns<Key>,
): Placing<Key> {
  const folded = names.map(foldName);
  const placing: Placing<Key> = new Map();
  for (const key of keysOf(columns)) {
    const at = foldedNamesOf(key, columns)
      .map((name) => folded.indexOf(name))
      .find((index) => index >= 0 && ![...placing.values()].includes(index));
    if (at !== undefined) placing.set(key, at);
  }
  return placing;
}

/** Undefined where every required column is among those found. */
export function describeMissing<Key extends string>(
  columns: Columns<Key>,
  found: readonly Key[],
  names: readonly string[],
): string | undefined {
  const required = keysOf(columns).filter((key) => columns[key].required);
  const missing = required.filter((key) => !found.includes(key));
  if (missing.length === 0) return undefined;
  const list = (items: readonly string[]): string => items.slice(0, 12).map(quoted).join(", ");
  const given = names.filter(Boolean);
  const has = given.length > 0 ? ` This has ${list(given)}.` : "";
  return `No column is named ${list(missing)}. The table needs a header with ${list(required)}.${has}`;
}

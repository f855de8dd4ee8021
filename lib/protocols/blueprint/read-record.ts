import type { Problem } from "@/lib/formats/problem";
import type { FieldValue } from "../field";
import type { EpisodeRecord, Json } from "../protocol";
import { storableText } from "../value";
import { lettersOf } from "../words";
import { fieldNamed, keysOf, pathTo, SECTIONS } from "./file-layout";
import {
  type Complain,
  isEmpty,
  isObject,
  type RawObject,
  readName,
  readValue,
  shapeOf,
  sortKeys,
} from "./read-value";

/** Far more than real metadata has, and far less than overflows a stack. */
const MAX_METADATA_DEPTH = 32;

/** The section in which each field and each section belongs. */
const HOMES = new Map(
  [...SECTIONS].flatMap(([section, keys]) =>
    keys
      .filter((key) => fieldNamed(key) ?? SECTIONS.has(pathTo(section, key)))
      .map((key) => [lettersOf(key), pathTo(section, key)] as const),
  ),
);

interface Reading {
  values: Record<string, FieldValue>;
  metadata: Map<string, Json>;
  problems: Problem[];
}

function complainOf(field: string | undefined, { problems }: Reading): Complain {
  return (message) =>
    problems.push({ severity: "error", ...(field && { field }), message: storableText(message) });
}

function isTooDeep(raw: unknown, depth: number): boolean {
  if (typeof raw !== "object" || raw === null) return false;
  return depth === 0 || Object.values(raw).some((inner) => isTooDeep(inner, depth - 1));
}

function storable(raw: unknown): Json {
  if (typeof raw === "string") return storableText(raw);
  if (typeof raw === "boolean") return raw;
  if (typeof raw === "number") return Number.isFinite(raw) ? raw : String(raw);
  if (Array.isArray(raw)) return raw.map(storable);
  if (!isObject(raw)) return null;
  return Object.fromEntries(Object.entries(raw).map(([key, inner]) => [storableText(key), storable(inner)]));
}

function keepAsMetadata(section: string, key: string, raw: unknown, reading: Reading): void {
  const path = storableText(pathTo(section, key));
  if (isTooDeep(raw, MAX_METADATA_DEPTH)) {
    complainOf(path, reading)(`This is nested more than ${MAX_METADATA_DEPTH} levels deep.`);
    return;
  }
  reading.metadata.set(path, storable(raw));
  const home = HOMES.get(lettersOf(key.slice(key.lastIndexOf(".") + 1)));
  if (home !== undefined && !isEmpty(raw)) {
    const message = `Here this is only kept as metadata. To be part of the chain it belongs at ${home}, nested.`;
    reading.problems.push({ severity: "warning", field: path, message });
  }
}

function readEntry(section: string, key: string, raw: unknown, reading: Reading): void {
  const path = pathTo(section, key);
  const field = fieldNamed(key);
  if (field) {
    const value = readValue(field, raw, complainOf(key, reading));
    if (value !== undefined) reading.values[key] = value;
    if (!SECTIONS.has(path) || !isObject(raw)) return;
    // Reading the value has already complained of any part that is given twice.
    const { others } = sortKeys(raw, keysOf(path), () => undefined);
    for (const [other, inner] of others) keepAsMetadata(path, other, inner, reading);
  } else if (SECTIONS.has(path) && !isEmpty(raw)) {
    if (isObject(raw)) readSection(path, raw, reading);
    else complainOf(path, reading)(`Expected an object, but found ${shapeOf(raw)}.`);
  }
}

function readSection(section: string, object: RawObject, reading: Reading): Map<string, unknown> {
  const { named, others } = sortKeys(object, keysOf(section), complainOf(section, reading));
  for (const key of keysOf(section)) readEntry(section, key, named.get(key), reading);
  for (const [key, raw] of others) keepAsMetadata(section, key, raw, reading);
  return named;
}

function readId(key: string, raw: unknown, reading: Reading): string | undefined {
  const complain: Complain = (message) => complainOf(key, reading)(`${message} The chain is left out.`);
  if (isEmpty(raw)) {
    complain("This is missing.");
    return undefined;
  }
  if (typeof raw !== "number") return readName(raw, complain);
  if (Math.abs(raw) <= Number.MAX_SAFE_INTEGER) return String(raw);
  complain("This number is too long to be read exactly: put it in quotation marks.");
  return undefined;
}

export function readRecord(line: unknown): { record?: EpisodeRecord; problems: Problem[] } {
  if (!isObject(line)) {
    const message = `Expected a chain, which is a JSON object, but found ${shapeOf(line)}.`;
    return { problems: [{ severity: "error", message }] };
  }
  const reading: Reading = { values: {}, metadata: new Map(), problems: [] };
  const named = readSection("", line, reading);
  const id = readId("chain_id", named.get("chain_id"), reading);
  const clip = readId("clip", named.get("clip"), reading);
  const { values, metadata, problems } = reading;
  if (id === undefined || clip === undefined) return { problems };
  return { record: { id, clip, values, metadata: Object.fromEntries(metadata) }, problems };
}

import type { Problem } from "@/lib/formats/problem";
import type { Field, FieldValue } from "../field";
import type { EpisodeRecord, Json, ProtocolSettings } from "../protocol";
import { storableText } from "../value";
import { withAllOn } from "../variant/variant";
import { lettersOf } from "../words";
import { fieldsUnder } from "./fields";
import { fieldNamed, keysOf, pathTo, SECTIONS } from "./file-layout";
import {
  type Complain,
  isEmpty,
  isObject,
  nameFor,
  type RawObject,
  readName,
  readValue,
  shapeOf,
  sortKeys,
} from "./read-value";
import { ADDED_SECTION } from "./variability";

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
  /** Those that are off too: their values are kept for when they are on again. */
  fields: readonly Field[];
  added: readonly string[];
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
  const name = key.slice(key.lastIndexOf(".") + 1);
  const added = nameFor(name, reading.added);
  const home = added ? pathTo(ADDED_SECTION, added) : HOMES.get(lettersOf(name));
  if (home !== undefined && !isEmpty(raw)) {
    const message = `Here this is only kept as metadata. To be part of the chain it belongs at ${home}, nested.`;
    reading.problems.push({ severity: "warning", field: path, message });
  }
}

function readEntry(section: string, key: string, raw: unknown, reading: Reading): void {
  const path = pathTo(section, key);
  const field = reading.fields.find((each) => each.key === key);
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

function readAdded(raw: unknown, reading: Reading): void {
  if (isEmpty(raw)) return;
  const complain = complainOf(ADDED_SECTION, reading);
  if (!isObject(raw)) {
    complain(`Expected an object, but found ${shapeOf(raw)}.`);
    return;
  }
  const { named, others } = sortKeys(raw, reading.added, complain);
  for (const [key, inner] of named) readEntry(ADDED_SECTION, key, inner, reading);
  for (const [key, inner] of others) keepAsMetadata(ADDED_SECTION, key, inner, reading);
}

function readSection(section: string, object: RawObject, reading: Reading): Map<string, unknown> {
  const { named, others } = sortKeys(object, keysOf(section), complainOf(section, reading));
  for (const key of keysOf(section)) readEntry(section, key, named.get(key), reading);
  for (const [key, raw] of others) {
    const holdsAdded = section === "" && reading.added.length > 0 && nameFor(key, [ADDED_SECTION]);
    if (holdsAdded) readAdded(raw, reading);
    else keepAsMetadata(section, key, raw, reading);
  }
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

export function readRecord(
  line: unknown,
  settings?: ProtocolSettings,
): { record?: EpisodeRecord; problems: Problem[] } {
  if (!isObject(line)) {
    const message = `Expected a chain, which is a JSON object, but found ${shapeOf(line)}.`;
    return { problems: [{ severity: "error", message }] };
  }
  const variant = settings?.variant;
  const fields = fieldsUnder(variant && withAllOn(variant));
  const added = variant?.addedFields.map(({ key }) => key) ?? [];
  const reading: Reading = { fields, added, values: {}, metadata: new Map(), problems: [] };
  const named = readSection("", line, reading);
  const id = readId("chain_id", named.get("chain_id"), reading);
  const clip = readId("clip", named.get("clip"), reading);
  const { values, metadata, problems } = reading;
  if (id === undefined || clip === undefined) return { problems };
  return { record: { id, clip, values, metadata: Object.fromEntries(metadata) }, problems };
}

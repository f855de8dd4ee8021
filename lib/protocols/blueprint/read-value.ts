import { parseTime } from "@/lib/formats/time";
import type { Field, FieldValue, Label, Option, PersonText, Span } from "../field";
import { personSchema, textSchema } from "../text-schema";
import { MAX_TEXT_LENGTH, storableText } from "../value";
import { labelKey, lettersOf } from "../words";
import { canBeSaved } from "./fields";
import { cited } from "./finding";

/** Told, in words that follow the field's name, of each value that has to be left out. */
export type Complain = (message: string) => void;

export type RawObject = Readonly<Record<string, unknown>>;

interface Labelled {
  options: readonly Option[];
  merged?: readonly Label[];
}

const EMPTY_MARKERS = new Set(["", "n/a", "<tbi>"]);
const LABEL_SEPARATOR = /[,;|&，、；]|\band\b/i;
const BETWEEN_PEOPLE = /(?<=\])\s*[,;，、]?\s*(?=\[)/;

export const SPAN_PARTS = ["start", "end", "kind", "speaker", "text"] as const;
export const EFFECT_PARTS = ["recipient", "text"] as const;

const freeText = textSchema(MAX_TEXT_LENGTH);

export function isObject(raw: unknown): raw is RawObject {
  return typeof raw === "object" && raw !== null && !Array.isArray(raw);
}

export function isEmpty(raw: unknown): boolean {
  if (typeof raw === "string") return EMPTY_MARKERS.has(storableText(raw).trim().toLowerCase());
  if (typeof raw === "object" && raw !== null) return Object.keys(raw).length === 0;
  return raw === undefined || raw === null;
}

/** What was found in place of the right shape: `a list`, `the number 3`. */
export function shapeOf(raw: unknown): string {
  if (typeof raw === "string") return `the text ${cited(storableText(raw))}`;
  if (typeof raw === "number") return `the number ${raw}`;
  if (typeof raw === "boolean") return String(raw);
  if (Array.isArray(raw)) return "a list";
  return isObject(raw) ? "an object" : "null";
}

/** Which of the names a key is, whatever its case or spacing. */
export function nameFor(key: string, names: readonly string[]): string | undefined {
  if (names.includes(key)) return key;
  // A dotted key is a path, as in metadata, and names no field.
  const letters = key.includes(".") ? undefined : lettersOf(key);
  return names.find((name) => lettersOf(name) === letters);
}

/** The object's values under the names that their keys stand for, and the entries that are left. */
export function sortKeys(
  object: RawObject,
  names: readonly string[],
  complain: Complain,
): { named: Map<string, unknown>; others: [string, unknown][] } {
  const named = new Map<string, unknown>();
  const others: [string, unknown][] = [];
  for (const [key, raw] of Object.entries(object)) {
    const name = nameFor(key, names);
    if (name === undefined) others.push([key, raw]);
    else if (isEmpty(named.get(name))) named.set(name, raw);
    else if (!isEmpty(raw)) complain(`"${name}" is given twice. The second, ${cited(key)}, is left out.`);
  }
  return { named, others };
}

function readString(raw: unknown, schema: typeof freeText, complain: Complain): string | undefined {
  if (isEmpty(raw)) return undefined;
  if (typeof raw !== "string") {
    complain(`Expected text, but found ${shapeOf(raw)}.`);
    return undefined;
  }
  const result = schema.safeParse(raw);
  if (!result.success) complain(result.error.issues.map(({ message }) => message).join(" "));
  return result.data;
}

/** A short text that names something: a person, a clip. */
export function readName(raw: unknown, complain: Complain): string | undefined {
  return readString(raw, personSchema, complain);
}

/** A label that is not among the options stays as it was written, for the rules to flag. */
function readLabel(raw: unknown, { options, merged = [] }: Labelled, complain: Complain): string | undefined {
  const written = readName(typeof raw === "number" ? String(raw) : raw, complain);
  if (written === undefined) return undefined;
  const known = [...options, ...merged];
  const isWritten = (name: string): boolean => labelKey(name) === labelKey(written);
  // An id is the name that a label first had, which an older file still uses.
  return (
    (known.find(({ label }) => isWritten(label)) ?? known.find(({ id }) => isWritten(id)))?.id ?? written
  );
}

function readList(
  raw: unknown,
  separator: RegExp,
  readOne: (element: unknown) => string | undefined,
): string[] | undefined {
  const elements: unknown[] = Array.isArray(raw) ? raw : [raw];
  const parts = elements.flatMap((element) =>
    typeof element === "string" ? element.split(separator) : [element],
  );
  const list = [...new Set(parts.map(readOne))].filter((element) => element !== undefined);
  return list.length > 0 ? list : undefined;
}

export function readPeople(raw: unknown, complain: Complain): string[] | undefined {
  return readList(raw, BETWEEN_PEOPLE, (element) => readName(element, complain));
}

function readTime(raw: unknown, complain: Complain): number | undefined {
  const seconds = typeof raw === "string" ? parseTime(raw) : raw;
  if (typeof seconds === "number" && Number.isFinite(seconds)) return seconds;
  complain(isEmpty(raw) ? "This time is missing." : `Expected seconds or m:ss, but found ${shapeOf(raw)}.`);
  return undefined;
}

function about(part: string, complain: Complain): Complain {
  return (message) => complain(`${part}: ${message}`);
}

function readSpan(raw: unknown, kinds: Labelled, complain: Complain): Span | undefined {
  if (!isObject(raw)) {
    complain(`Expected an object with "start" and "end", but found ${shapeOf(raw)}.`);
    return undefined;
  }
  const { named } = sortKeys(raw, SPAN_PARTS, complain);
  if ([...named.values()].every(isEmpty)) return undefined;
  const start = readTime(named.get("start"), about("start", complain));
  const end = readTime(named.get("end"), about("end", complain));
  const kind = readLabel(named.get("kind"), kinds, about("kind", complain));
  const speaker = readName(named.get("speaker"), about("speaker", complain));
  const text = readString(named.get("text"), freeText, about("text", complain));
  if (start === undefined || end === undefined) return undefined;
  return { start, end, ...(kind && { kind }), ...(speaker && { speaker }), ...(text && { text }) };
}

function readEffect(raw: unknown, complain: Complain): PersonText | undefined {
  const object = typeof raw === "string" ? { text: raw } : raw;
  if (!isObject(object)) {
    complain(`Expected an object with "recipient" and "text", but found ${shapeOf(raw)}.`);
    return undefined;
  }
  const { named } = sortKeys(object, EFFECT_PARTS, complain);
  const person = readName(named.get("recipient"), about("recipient", complain));
  const text = readString(named.get("text"), freeText, about("text", complain));
  return person || text ? { ...(person && { person }), ...(text && { text }) } : undefined;
}

/** A field's value as a file or a model wrote it. Undefined where it is empty, or after a complaint. */
export function readValue(field: Field, raw: unknown, complain: Complain): FieldValue | undefined {
  if (isEmpty(raw)) return undefined;
  switch (field.kind) {
    case "text":
      return readString(raw, freeText, complain);
    case "choice":
      return readLabel(raw, field, complain);
    case "set":
      return readList(raw, LABEL_SEPARATOR, (element) => readLabel(element, field, complain));
    case "person":
      return readName(raw, complain);
    case "people": {
      const people = readPeople(raw, complain);
      if (!people || canBeSaved(field, people)) return people;
      complain(`${people.length} people are too many for one chain.`);
      return undefined;
    }
    case "span":
      return readSpan(raw, field, complain);
    case "personText":
      return readEffect(raw, complain);
  }
}

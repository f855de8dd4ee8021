import type { Json, JsonObject } from "@/lib/protocols/protocol";
import type { ReferencePair } from "@/lib/protocols/scoring";
import { lettersOf } from "@/lib/protocols/words";
import { fieldNamed } from "../file-layout";
import { isEmpty, isObject } from "../read-value";
import { categoriesAllowedBy, CATEGORY_LIST } from "../variability";
import { BETWEEN_LABELS } from "../vocabulary";

const indexes = new WeakMap<JsonObject, Map<string, Json>>();

/** The filled values at every depth, by the letters of their keys. Of two with one key, the shallower counts. */
function indexOf(object: JsonObject): Map<string, Json> {
  const index = new Map<string, Json>();
  const entries = Object.entries(object);
  for (const [key, value] of entries) {
    const name = lettersOf(key.slice(key.lastIndexOf(".") + 1));
    if (!index.has(name) && !isEmpty(value)) index.set(name, value);
    // The loop goes on to what is added.
    if (isObject(value)) for (const entry of Object.entries(value)) entries.push(entry);
  }
  return index;
}

/** A field's value wherever the object holds it: a flat answer says what a nested one does. */
function valueOf(object: JsonObject, field: string): Json | undefined {
  const index = indexes.get(object) ?? indexOf(object);
  indexes.set(object, index);
  return index.get(field.replaceAll("_", ""));
}

/** Whatever holds the question that labels are read against. */
export type Asking = Pick<ReferencePair, "question">;

const listedCategories = new WeakMap<Asking, string[] | undefined>();

function categoriesOf(asking: Asking): string[] | undefined {
  if (!listedCategories.has(asking)) listedCategories.set(asking, categoriesAllowedBy(asking.question ?? ""));
  return listedCategories.get(asking);
}

/** A project may have categories of its own, and its questions then list them. */
export function vocabularyOf(key: string, asking?: Asking): string[] {
  const listed = asking && CATEGORY_LIST.fields.includes(key) && categoriesOf(asking);
  if (listed) return listed;
  const field = fieldNamed(key);
  return field && "options" in field ? field.options.map(({ label }) => label) : [];
}

/** Every label that any of the pairs allows, in the order in which they first list them. */
export function vocabularyOver(key: string, pairs: readonly Asking[]): string[] {
  const listing = pairs.filter((pair) => categoriesOf(pair) !== undefined);
  if (listing.length === 0) return vocabularyOf(key);
  return [...new Set(listing.flatMap((pair) => vocabularyOf(key, pair)))];
}

function written(value: Json): string {
  return typeof value === "string" ? value.trim() : JSON.stringify(value);
}

const labelKeys = new Map<string, string>();

/** Remembered, since a leaderboard matches each label of a vocabulary against every answer. */
function keyOf(label: string): string {
  const key = labelKeys.get(label) ?? lettersOf(label);
  labelKeys.set(label, key);
  return key;
}

/** Each label once, spelt as the vocabulary has it. One from outside it stays, and so counts as wrong. */
export function labelsIn(object: JsonObject, field: string, asking?: Asking): string[] {
  const vocabulary = vocabularyOf(field, asking);
  const labels = new Map<string, string>();
  const parts = [valueOf(object, field) ?? []].flat().filter((part) => !isEmpty(part));
  for (const label of parts.flatMap((part) => written(part).split(BETWEEN_LABELS))) {
    const letters = lettersOf(label);
    if (letters) labels.set(letters, vocabulary.find((known) => keyOf(known) === letters) ?? label.trim());
  }
  return [...labels.values()];
}

function asText(value: Json | undefined): string {
  if (value === undefined || isEmpty(value)) return "";
  if (Array.isArray(value)) return value.map(asText).filter(Boolean).join("; ");
  // An effect may come as a file of chains has it, with its recipient.
  return isObject(value) && "text" in value ? asText(value.text) : written(value);
}

/** Empty where the object has none. */
export function textIn(object: JsonObject, field: string): string {
  return asText(valueOf(object, field));
}

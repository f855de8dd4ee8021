import type { Json, JsonObject } from "@/lib/protocols/protocol";
import { lettersOf } from "@/lib/protocols/words";
import { fieldNamed } from "../file-layout";
import { isEmpty, isObject } from "../read-value";

const BETWEEN_LABELS = /[,;|/&+\n，、；]|\b(?:and|or)\b/i;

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

export function vocabularyOf(key: string): string[] {
  const field = fieldNamed(key);
  return field && "options" in field ? field.options.map(({ label }) => label) : [];
}

function written(value: Json): string {
  return typeof value === "string" ? value.trim() : JSON.stringify(value);
}

/** Each label once, spelt as the vocabulary has it. One from outside it stays, and so counts as wrong. */
export function labelsIn(object: JsonObject, field: string): string[] {
  const vocabulary = vocabularyOf(field);
  const labels = new Map<string, string>();
  const parts = [valueOf(object, field) ?? []].flat().filter((part) => !isEmpty(part));
  for (const label of parts.flatMap((part) => written(part).split(BETWEEN_LABELS))) {
    const letters = lettersOf(label);
    if (letters)
      labels.set(letters, vocabulary.find((known) => known.toLowerCase() === letters) ?? label.trim());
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

import type { Json, JsonObject } from "../../protocol";
import { lettersOf } from "../../words";
import { fieldNamed } from "../file-layout";
import { isEmpty, isObject } from "../read-value";

const BETWEEN_LABELS = /[,;|/&+\n，、；]|\b(?:and|or)\b/i;

/** A field's value wherever the object holds it, the shallowest first: a flat answer says what a nested one does. */
export function valueOf(object: JsonObject, field: string): Json | undefined {
  const wanted = lettersOf(field);
  const entries = Object.entries(object);
  for (const [key, value] of entries) {
    if (lettersOf(key.slice(key.lastIndexOf(".") + 1)) === wanted && !isEmpty(value)) return value;
    // The loop goes on to what is added.
    if (isObject(value)) for (const entry of Object.entries(value)) entries.push(entry);
  }
  return undefined;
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
      labels.set(letters, vocabulary.find((known) => lettersOf(known) === letters) ?? label.trim());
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

import type { Field, FieldValue } from "./field";
import { asPersonText, asText } from "./value";

/** A field that people fill in their own words. */
export function isProse(field: Field): boolean {
  return field.kind === "text" || field.kind === "personText";
}

export function proseOf(value: FieldValue | undefined): string | undefined {
  return asText(value) ?? asPersonText(value)?.text;
}

/** The value with other words, and all else as it was. */
export function withProse(value: FieldValue, text: string): FieldValue {
  const about = asPersonText(value);
  return about ? { ...about, text } : text;
}

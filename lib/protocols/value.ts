import type { Field, FieldValue, PersonText, Span, Values } from "./field";

export const MAX_TEXT_LENGTH = 20_000;
export const MAX_LABEL_LENGTH = 200;

/** Postgres stores neither U+0000 nor half a surrogate pair. */
export function storableText(text: string): string {
  return text.toWellFormed().replaceAll("\0", "");
}

export function asText(value: FieldValue | undefined): string | undefined {
  return typeof value === "string" ? value : undefined;
}

export function asList(value: FieldValue | undefined): string[] {
  return Array.isArray(value) ? value : [];
}

export function asSpan(value: FieldValue | undefined): Span | undefined {
  return typeof value === "object" && "start" in value ? value : undefined;
}

export function asPersonText(value: FieldValue | undefined): PersonText | undefined {
  return typeof value === "object" && !Array.isArray(value) && !("start" in value) ? value : undefined;
}

/** The database returns an object's keys in an order of its own, so they are sorted before comparing. */
function canonical(value: FieldValue | undefined): string | undefined {
  if (typeof value !== "object" || Array.isArray(value)) return JSON.stringify(value);
  return JSON.stringify(value, Object.keys(value).sort());
}

export function sameValue(a: FieldValue | undefined, b: FieldValue | undefined): boolean {
  return canonical(a) === canonical(b);
}

function peopleInField(field: Field, value: FieldValue | undefined): (string | undefined)[] {
  switch (field.kind) {
    case "person":
      return [asText(value)];
    case "people":
      return asList(value);
    case "span":
      return [asSpan(value)?.speaker];
    case "personText":
      return [asPersonText(value)?.person];
    default:
      return [];
  }
}

/** Everyone whom these fields name, in order of first mention. */
export function peopleIn(fields: readonly Field[], values: Values): string[] {
  const named = fields.flatMap((field) => peopleInField(field, values[field.key]));
  return [...new Set(named.filter((person) => person !== undefined))];
}

import type { Field, FieldValue, Values } from "@/lib/protocols/field";
import { isProse, proseOf } from "@/lib/protocols/prose";
import { asList, asPersonText, asSpan, sameValue } from "@/lib/protocols/value";
import { lettersOf } from "@/lib/protocols/words";
import type { Answer } from "./work";

const EMPTY_MARKER = /^(n\/a|<tbi>|[\p{Pd}.?]+)$/iu;

function textOf(value: FieldValue | undefined): string {
  return proseOf(value) ?? "";
}

/** Undefined too where someone typed `N/A` in place of leaving the field empty. */
export function valueIn(values: Values | null, field: Field): FieldValue | undefined {
  const value = values?.[field.key];
  return isProse(field) && EMPTY_MARKER.test(textOf(value)) ? undefined : value;
}

/** Without letter case, spacing and punctuation, and in a fixed order where the order says nothing. */
function unformatted(field: Field, value: FieldValue): FieldValue {
  const span = asSpan(value);
  if (span) return { ...span, text: lettersOf(span.text ?? "") };
  if (isProse(field)) return { person: asPersonText(value)?.person, text: lettersOf(textOf(value)) };
  if (field.kind === "people") return asList(value).toSorted();
  if (field.kind === "set") return [...asList(value).slice(0, 1), ...asList(value).slice(1).sort()];
  return value;
}

export function areAlike(field: Field, a: FieldValue | undefined, b: FieldValue | undefined): boolean {
  if (a === undefined || b === undefined) return a === b;
  return sameValue(a, b) || sameValue(unformatted(field, a), unformatted(field, b));
}

/** The verdict comes first: merging two people changes an accepted value, and is no rewrite. */
export function matchesDraft(field: Field, { draft, values, verdicts }: Answer): boolean {
  return (
    verdicts[field.key]?.kind === "accepted" || areAlike(field, valueIn(draft, field), valueIn(values, field))
  );
}

import type { Field, FieldValue } from "@/lib/protocols/field";
import { asPersonText, asSpan } from "@/lib/protocols/value";
import { valueSchema } from "@/lib/protocols/value-schema";

export type Entered = { value: FieldValue | undefined } | { fault: string };

function isBlank(field: Field, value: FieldValue): boolean {
  if (typeof value === "string") return value.trim() === "";
  if (Array.isArray(value)) return value.length === 0;
  return field.kind === "personText" && !asPersonText(value)?.text?.trim();
}

/** What a control holds, as a value that the server will take. Blank means no value. */
export function enteredValue(field: Field, held: FieldValue | undefined): Entered {
  if (held === undefined || isBlank(field, held)) return { value: undefined };
  const span = asSpan(held);
  if (span && Number.isNaN(span.start + span.end))
    return { fault: "Enter a start and an end, such as 0:12.4." };
  const result = valueSchema(field).safeParse(
    span ? { ...span, text: span.text?.trim() || undefined } : held,
  );
  if (result.success) return { value: result.data };
  const isLabel = result.error.issues.some(({ code }) => code === "invalid_value");
  return { fault: isLabel ? "Choose from the listed labels only." : (result.error.issues[0]?.message ?? "") };
}

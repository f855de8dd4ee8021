// On zod's small build, since the workbench loads this.
import * as z from "zod/mini";
import type { Field, FieldValue, Label, Option } from "./field";
import { mergedId } from "./roster";
import { MAX_LABEL_LENGTH, MAX_TEXT_LENGTH, storableText } from "./value";

const MAX_LISTED = 100;

/** Text is cleaned and trimmed first, and then has to fit. */
export function textChecks(maxLength: number): z.core.$ZodCheck<string>[] {
  return [
    z.overwrite(storableText),
    z.trim(),
    z.minLength(1, "This cannot be empty."),
    z.maxLength(maxLength, `This is longer than ${maxLength.toLocaleString("en")} characters.`),
  ];
}

const text = z.string().check(...textChecks(MAX_TEXT_LENGTH));
const person = z.string().check(...textChecks(MAX_LABEL_LENGTH));

/** A tab that was open while a label was removed still sends it, and it is taken as the one in its place. */
function oneOf(options: readonly Option[], merged: readonly Label[] = []): z.ZodMiniType<string> {
  const ids = [...options, ...merged].map(({ id }) => id);
  const error = `Use one of ${options.map(({ label }) => label).join(", ")}.`;
  return z.enum(ids, error).check(z.overwrite((id: string) => mergedId(merged, id)));
}

function listOf(id: z.ZodMiniType<string>): z.ZodMiniType<string[]> {
  return z.array(id).check(
    z.minLength(1),
    z.maxLength(MAX_LISTED),
    z.overwrite((ids: string[]) => [...new Set(ids)]),
  );
}

/** What a person may enter in a field. Whether the values make sense together is for the protocol's rules. */
export function valueSchema(field: Field): z.ZodMiniType<FieldValue> {
  switch (field.kind) {
    case "text":
      return text;
    case "choice":
      return oneOf(field.options, field.merged);
    case "set":
      return listOf(oneOf(field.options, field.merged));
    case "person":
      return person;
    case "people":
      return listOf(person);
    case "span":
      return z.strictObject({
        start: z.number(),
        end: z.number(),
        kind: z.optional(oneOf(field.options)),
        speaker: z.optional(person),
        text: z.optional(text),
      });
    case "personText":
      return z.strictObject({ person: z.optional(person), text });
  }
}

import { z } from "zod";
import { storableText } from "../value";
import type { Variant } from "./variant";

/** Only bounds the request. `faultsIn` has the real limits, and names the place. */
const LONGEST = 2000;

const line = z
  .string()
  .max(LONGEST)
  .overwrite((text) =>
    storableText(text)
      .replace(/[\s\p{Cc}]+/gu, " ")
      .trim(),
  );

export const labelSchema = z.object({
  id: line.describe("What answers hold. It stays when the label is renamed; give a new label its own text."),
  label: line,
  mergedInto: line
    .optional()
    .describe("Removes the label: answers that hold it are read as the one with this id."),
});

export const addedFieldSchema = z.object({
  key: line.describe("Its name in files. It never changes."),
  kind: z.enum(["text", "choice"]),
  label: line,
  help: line.default(""),
});

export const variantSchema = z.object({
  labels: z
    .record(z.string(), z.array(labelSchema).max(LONGEST))
    .default({})
    .describe("By list: `categories`, or the key of an added choice field."),
  switchedOff: z.array(line).max(LONGEST).default([]).describe("The keys of fields."),
  addedFields: z.array(addedFieldSchema).max(LONGEST).default([]),
}) satisfies z.ZodType<Variant>;

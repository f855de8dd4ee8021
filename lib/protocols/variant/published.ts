import { z } from "zod";
import { decodeText } from "@/lib/formats/text";
import { faultsIn, type VariableProtocol } from "./faults";
import { addedFieldSchema, labelSchema } from "./schema";
import type { AddedField, SavedVariant, Variant } from "./variant";

/** A variant as a release's manifest has it. */
export interface PublishedVariant {
  version: number;
  labels: Record<string, { id: string; label: string; merged_into?: string }[]>;
  switched_off: readonly string[];
  added_fields: readonly AddedField[];
}

export function published({ version, labels, switchedOff, addedFields }: SavedVariant): PublishedVariant {
  const lists = Object.entries(labels).map(
    ([key, list = []]) =>
      [key, list.map(({ id, label, mergedInto }) => ({ id, label, merged_into: mergedInto }))] as const,
  );
  return {
    version,
    labels: Object.fromEntries(lists),
    switched_off: switchedOff,
    added_fields: addedFields.map(({ key, kind, label, help }) => ({ key, kind, label, help })),
  };
}

const { id, label, mergedInto } = labelSchema.shape;
const publishedLabelSchema = z
  .object({ id, label, merged_into: mergedInto })
  .transform(({ merged_into, ...rest }) => ({ ...rest, mergedInto: merged_into }));

const fileSchema = z.object({
  variant: z
    .object(
      {
        labels: z.record(z.string(), z.array(publishedLabelSchema)).default({}),
        switched_off: z.array(z.string()).default([]),
        added_fields: z.array(addedFieldSchema).default([]),
      },
      "This is missing. Give a release's manifest.json, or the file that the Fields and labels page offers.",
    )
    .nullable(),
});

function parseJson(text: string): { json: unknown } | { fault: string } {
  try {
    return { json: JSON.parse(text) };
  } catch (error) {
    return { fault: `This is not JSON. ${error instanceof Error ? error.message : ""}` };
  }
}

/** From any JSON object with the key `variant`, such as a manifest. There is none where that is null. */
export function readVariantFile(
  bytes: Uint8Array,
  protocol: VariableProtocol,
): { variant?: Variant; faults: string[] } {
  const { text, problems } = decodeText(bytes);
  if (text === undefined) return { faults: problems.map(({ message }) => message) };
  const parsed = parseJson(text);
  if ("fault" in parsed) return { faults: [parsed.fault] };
  const { data, error } = fileSchema.safeParse(parsed.json);
  if (error)
    return { faults: error.issues.map(({ path, message }) => `${path.join(".") || "the file"}: ${message}`) };
  if (!data.variant) return { faults: [] };
  const { labels, switched_off: switchedOff, added_fields: addedFields } = data.variant;
  const variant = { labels, switchedOff, addedFields };
  return { variant, faults: faultsIn(protocol, variant).map(({ field, message }) => `${field}: ${message}`) };
}

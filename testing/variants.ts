import { CATEGORY_LIST } from "@/lib/protocols/blueprint/variability";
import type { Label } from "@/lib/protocols/field";
import { NO_VARIANT, type Variant } from "@/lib/protocols/variant/variant";

/** The usual categories with these changes, by id. Null drops one, and an id that is new adds one. */
export function categoriesWith(changes: Record<string, Partial<Label> | null>): Label[] {
  const ids = new Set([...CATEGORY_LIST.options.map(({ id }) => id), ...Object.keys(changes)]);
  return [...ids].filter((id) => changes[id] !== null).map((id) => ({ id, label: id, ...changes[id] }));
}

export function variantWith(
  categories: Record<string, Partial<Label> | null>,
  rest: Partial<Variant> = {},
): Variant {
  return { ...NO_VARIANT, ...rest, labels: { categories: categoriesWith(categories), ...rest.labels } };
}

/** A choice field whose first label has been renamed, and a text field. */
export const ADDED = {
  labels: {
    gaze: [
      { id: "At them", label: "<b>Direct</b>" },
      { id: "Away", label: "Away" },
    ],
  },
  addedFields: [
    { key: "gaze", kind: "choice", label: "Gaze", help: "Where the subject looks." },
    { key: "note", kind: "text", label: "Note", help: "" },
  ],
} satisfies Partial<Variant>;

import { labelsAllowedBy } from "../pair";
import type { LabelList, Variability } from "../variant/variant";
import { lettersOf } from "../words";
import { BETWEEN_LABELS, CATEGORIES } from "./vocabulary";

/** The section of a chain's line that holds the fields that a project added. */
export const ADDED_SECTION = "added_fields";

/** A model's answer is cut into labels, which are then matched by their letters. */
function faultInCategory(label: string, earlier: readonly string[]): string | undefined {
  const [separator] = BETWEEN_LABELS.exec(label) ?? [];
  if (separator)
    return `A category cannot hold "${separator}": a model's answer would be read as two labels.`;
  if (lettersOf(label) === "") return "A category needs a letter or a digit.";
  const twin = earlier.find((other) => lettersOf(other) === lettersOf(label));
  return twin && `Scoring could not tell this from "${twin}", which has the same letters.`;
}

export const CATEGORY_LIST: LabelList = {
  key: "categories",
  title: "Categories",
  fields: ["coarse_category", "source_affect_state", "target_affect_state"],
  options: CATEGORIES.map((label) => ({ id: label, label })),
  needed: { Neutral: "The table of tactics needs a category for no emotion." },
  faultIn: faultInCategory,
};

/** The categories that a question was made under. Undefined where it lists none. */
export function categoriesAllowedBy(question: string): string[] | undefined {
  const allowed = labelsAllowedBy(question);
  return CATEGORY_LIST.fields.map((field) => allowed.get(field)).find(Boolean);
}

export const VARIABILITY: Variability = {
  lists: [CATEGORY_LIST],
  neededFields: {
    subject: "Every chain is someone's, and every question names them.",
    anchor: "It places the chain in the clip, and gives every question its time.",
    coarse_category: "It is the feeling that the chain is about, and Felt is one of its labels.",
  },
  together: [["source_affect_state", "target_affect_state", "tactic_type"]],
  reservedKeys: [ADDED_SECTION, "chain_id", "clip", "provenance", "premises", "inference", "fields"],
};

import type { Distribution } from "../distribution";
import type { Field } from "../field";
import { asText } from "../value";
import type { Variant } from "./variant";

function labelsOf(field: Field | undefined): string[] | undefined {
  return field && "options" in field ? field.options.map(({ label }) => label) : undefined;
}

function ofAddedField(field: Field): Distribution[] {
  const labels = labelsOf(field);
  if (!labels) return [];
  return [
    {
      of: "episode",
      key: `added.${field.key}`,
      title: field.label,
      labelHeading: field.label,
      labels,
      series: ["Chains"],
      noneKnown: "No verified chain has this field.",
      marks(values) {
        const label = asText(values[field.key]);
        return label === undefined ? [] : [{ label }];
      },
    },
  ];
}

/** In the project's labels, without those whose fields are all off, and with one for each added choice. */
export function distributionsUnder(
  variant: Variant,
  fields: readonly Field[],
  distributions: readonly Distribution[],
): Distribution[] {
  const own = distributions
    .filter(({ fields: counted }) => counted?.some((key) => !variant.switchedOff.includes(key)) ?? true)
    .map((distribution) => {
      const [only, another] = distribution.fields ?? [];
      const labels = another === undefined ? labelsOf(fields.find(({ key }) => key === only)) : undefined;
      return { ...distribution, labels: labels ?? distribution.labels };
    });
  const added = fields.filter(({ key }) => variant.addedFields.some((field) => field.key === key));
  return [...own, ...added.flatMap(ofAddedField)];
}

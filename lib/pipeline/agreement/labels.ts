import type { Field, FieldValue } from "@/lib/protocols/field";
import { asList, asText } from "@/lib/protocols/value";
import { cohenKappa, type Pair, weightedKappa } from "@/lib/stats/cohen-kappa";
import { confusionCounts } from "@/lib/stats/confusion";
import { masiAlpha, nominalAlpha, ordinalAlpha } from "@/lib/stats/krippendorff-alpha";
import { pairsOf } from "@/lib/stats/pairs";
import type { Clustered, Statistic } from "@/lib/stats/statistic";
import type { Comparison } from "./comparisons";

/** A field whose answers come from a list, so that chance agreement can be worked out. */
export type LabelField = Extract<Field, { kind: "choice" | "set" }>;

type Items = Clustered<Comparison>;

export function isLabelField(field: Field): field is LabelField {
  return field.kind === "choice" || field.kind === "set";
}

export function isOrdered(field: Field): boolean {
  return field.kind === "choice" && field.ordered === true;
}

/** Of a set, the first-listed. */
export function mainLabel(value: FieldValue): string {
  return asText(value) ?? asList(value)[0] ?? "";
}

function read<T>(items: Items, as: (value: FieldValue) => T): T[][][] {
  return items.map((item) => item.map(({ answers }) => answers.map(({ value }) => as(value))));
}

export function mainLabels(items: Items): string[][][] {
  return read(items, mainLabel);
}

function places(field: LabelField, items: Items): number[][][] {
  return read(items, (value) => field.options.findIndex(({ id }) => id === value));
}

function paired<T>(items: T[][][]): Pair<T>[][] {
  return items.map((item) => item.flatMap((ratings) => pairsOf(ratings)));
}

export function alphaOf(field: LabelField, items: Items): Statistic {
  if (field.kind === "set") return masiAlpha(read(items, asList));
  return isOrdered(field) ? ordinalAlpha(places(field, items)) : nominalAlpha(mainLabels(items));
}

/** Over every two people's answers together. Where there are only two people, it is their κ. */
export function kappaOf(field: LabelField, items: Items): Statistic {
  if (isOrdered(field)) return weightedKappa(paired(places(field, items)), "linear");
  return cohenKappa(paired(mainLabels(items)));
}

/** In the order of the field's options. */
export function confusionOf(field: LabelField, items: Items): number[][] {
  const ids = field.options.map(({ id }) => id);
  return confusionCounts(ids, paired(mainLabels(items)).flat());
}

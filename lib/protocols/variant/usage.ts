import type { Label } from "../field";
import { mergedId } from "../roster";
import { type LabelList, labelsOn, type Variant } from "./variant";

/** Counts of field values. */
export interface Uses {
  /** People's own, handed in or not. */
  answers: number;
  drafted: number;
  verified: number;
}

/** How often a field holds one value, as it is stored. `labels` is empty unless a project can change them. */
export interface UsageRow extends Uses {
  field: string;
  labels: string[];
}

export function isUsed({ answers, drafted, verified }: Uses): boolean {
  return answers + drafted + verified > 0;
}

function total(rows: readonly Uses[]): Uses {
  const sum = (kind: keyof Uses): number => rows.reduce((count, row) => count + row[kind], 0);
  return { answers: sum("answers"), drafted: sum("drafted"), verified: sum("verified") };
}

export function usesOfField(usage: readonly UsageRow[], key: string): Uses {
  return total(usage.filter(({ field }) => field === key));
}

function leadsThrough(labels: readonly Label[], stored: string, id: string): boolean {
  const stoppingThere = labels.filter((label) => label.id !== id);
  return mergedId(stoppingThere, stored) === id;
}

/** With those of the removed labels that are read as this one. */
export function usesOfLabel(usage: readonly UsageRow[], list: LabelList, variant: Variant, id: string): Uses {
  const labels = labelsOn(list, variant);
  const ofList = usage.filter(({ field }) => list.fields.includes(field));
  return total(ofList.filter((row) => row.labels.some((stored) => leadsThrough(labels, stored, id))));
}

import type { Label } from "../field";
import { newPersonId } from "../roster";
import { labelKey } from "../words";
import { MAX_KEY_LENGTH } from "./faults";
import { type AddedField, isOffered, type Variability, type Variant } from "./variant";

/* What each of the editor's controls does to a variant. */

export function withLabelRestored(labels: readonly Label[], id: string): Label[] {
  return labels.map((each) => (each.id === id ? { id, label: each.label } : each));
}

/** Adding a removed label again puts it back, with its answers. No id in `saved` goes to another label. */
export function withLabelAdded(labels: readonly Label[], text: string, saved: readonly Label[]): Label[] {
  const label = text.replace(/\s+/g, " ").trim();
  const isSame = (each: Label): boolean => labelKey(each.label) === labelKey(label);
  const removed = labels.find((each) => !isOffered(each) && isSame(each));
  if (removed) return withLabelRestored(labels, removed.id);
  const dropped = saved.find((each) => isSame(each) && !labels.some(({ id }) => id === each.id));
  return [...labels, { id: dropped?.id ?? newPersonId([...labels, ...saved], label), label }];
}

export function withLabelRenamed(labels: readonly Label[], id: string, label: string): Label[] {
  return labels.map((each) => (each.id === id ? { ...each, label } : each));
}

/** With nothing to read it as, it goes altogether, and so do the removed labels that were read as it. */
export function withLabelRemoved(labels: readonly Label[], id: string, mergedInto?: string): Label[] {
  if (mergedInto !== undefined)
    return labels.map((each) => (each.id === id ? { ...each, mergedInto } : each));
  const others = labels.filter((each) => each.id !== id);
  return others
    .filter((each) => each.mergedInto === id)
    .reduce((left, each) => withLabelRemoved(left, each.id), others);
}

/** Changes places with the nearest label on offer before it (-1) or after it (1). */
export function withLabelMoved(labels: readonly Label[], id: string, step: 1 | -1): Label[] {
  const offered = labels.filter(isOffered);
  const index = offered.findIndex((each) => each.id === id);
  const [moved, other] = [offered[index], offered[index + step]];
  if (!moved || !other) return [...labels];
  return labels.with(labels.indexOf(moved), other).with(labels.indexOf(other), moved);
}

export function withLabels(variant: Variant, listKey: string, labels: readonly Label[]): Variant {
  return { ...variant, labels: { ...variant.labels, [listKey]: labels } };
}

export function withSwitch(variant: Variant, { together }: Variability, key: string, isOn: boolean): Variant {
  const keys = together.find((group) => group.includes(key)) ?? [key];
  const others = variant.switchedOff.filter((each) => !keys.includes(each));
  return { ...variant, switchedOff: isOn ? others : [...others, ...keys] };
}

/** `Gaze target` gives `gaze_target`. Empty for a name in another script. */
export function keyFor(name: string): string {
  const plain = name.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
  const words = plain.replace(/^[^a-z]+/, "").match(/[a-z\d]+/g) ?? [];
  return words.join("_").slice(0, MAX_KEY_LENGTH);
}

export function withField(variant: Variant, field: AddedField): Variant {
  const index = variant.addedFields.findIndex(({ key }) => key === field.key);
  const addedFields = index < 0 ? [...variant.addedFields, field] : variant.addedFields.with(index, field);
  return { ...variant, addedFields };
}

export function withoutField({ labels, switchedOff, addedFields }: Variant, key: string): Variant {
  return {
    labels: Object.fromEntries(Object.entries(labels).filter(([list]) => list !== key)),
    switchedOff: switchedOff.filter((each) => each !== key),
    addedFields: addedFields.filter((field) => field.key !== key),
  };
}

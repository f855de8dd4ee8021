import { type Label, labelOf } from "../field";
import { mergedId } from "../roster";
import { ownFields, type VariableProtocol, type VariantFault } from "./faults";
import { isUsed, type UsageRow, type Uses, usesOfField, usesOfLabel } from "./usage";
import { isOffered, type LabelList, labelsOn, listsOf, type Variant } from "./variant";

export interface VariantChange {
  text: string;
  /** The values that it touches, where it can touch any. */
  uses?: Uses;
}

export interface Revision {
  protocol: VariableProtocol;
  before: Variant;
  after: Variant;
  usage: readonly UsageRow[];
}

function readAs(labels: readonly Label[], id: string): string {
  return labelOf(labels, mergedId(labels, id));
}

function changeOfLabel(was: Label, earlier: readonly Label[], later: readonly Label[]): string | undefined {
  const now = later.find(({ id }) => id === was.id);
  if (!now) return `“${was.label}” is removed.`;
  if (!isOffered(now)) {
    const isAsBefore = mergedId(earlier, was.id) === mergedId(later, was.id);
    return isAsBefore ? undefined : `“${was.label}” is removed, and read as “${readAs(later, was.id)}”.`;
  }
  if (!isOffered(was)) return `“${now.label}” is put back.`;
  return was.label === now.label ? undefined : `“${was.label}” is renamed “${now.label}”.`;
}

function orderOf(labels: readonly Label[], others: readonly Label[]): string {
  const staying = labels
    .filter(isOffered)
    .filter(({ id }) => others.some((each) => each.id === id && isOffered(each)));
  return JSON.stringify(staying.map(({ id }) => id));
}

function listChanges(list: LabelList, { before, after, usage }: Revision): VariantChange[] {
  const [earlier, later] = [labelsOn(list, before), labelsOn(list, after)];
  const changed = earlier.flatMap((was) => {
    const text = changeOfLabel(was, earlier, later);
    return text ? { text, uses: usesOfLabel(usage, list, before, was.id) } : [];
  });
  const added = later
    .filter((now) => !earlier.some(({ id }) => id === now.id))
    .map((now) => ({
      text: `“${now.label}” is ${isOffered(now) ? "added" : `read as “${readAs(later, now.id)}”`}.`,
    }));
  const moved = orderOf(earlier, later) === orderOf(later, earlier) ? [] : [{ text: "The order changes." }];
  return [...changed, ...added, ...moved].map((change) => ({
    ...change,
    text: `${list.title}: ${change.text}`,
  }));
}

function addedFieldChanges({ before, after, usage }: Revision): VariantChange[] {
  const deleted = before.addedFields.filter((was) => !after.addedFields.some(({ key }) => key === was.key));
  const changed = after.addedFields.flatMap(({ key, kind, label, help }): VariantChange[] => {
    const was = before.addedFields.find((field) => field.key === key);
    if (was?.kind !== kind) return [{ text: `The ${kind} field “${label}” is added.` }];
    const renamed = {
      text: `The field “${was.label}” is renamed “${label}”.`,
      uses: usesOfField(usage, key),
    };
    const explained = { text: `The help of “${label}” changes.` };
    return [...(was.label === label ? [] : [renamed]), ...(was.help === help ? [] : [explained])];
  });
  const keysOf = (own: Variant, other: Variant): string =>
    own.addedFields
      .flatMap(({ key }) => (other.addedFields.some((each) => each.key === key) ? key : []))
      .join();
  const isMoved = keysOf(before, after) !== keysOf(after, before);
  return [
    ...deleted.map(({ label }) => ({ text: `The field “${label}” is deleted.` })),
    ...changed,
    ...(isMoved ? [{ text: "The order of the added fields changes." }] : []),
  ];
}

function switchChanges({ protocol, before, after, usage }: Revision): VariantChange[] {
  return [...ownFields(protocol), ...after.addedFields].flatMap(({ key, label }) => {
    const isOff = after.switchedOff.includes(key);
    if (isOff === before.switchedOff.includes(key)) return [];
    return { text: `“${label}” is switched ${isOff ? "off" : "on"}.`, uses: usesOfField(usage, key) };
  });
}

/** The lists that both variants have. */
function keptLists({ protocol, before, after }: Revision): LabelList[] {
  const earlier = listsOf(protocol.variability, before);
  return listsOf(protocol.variability, after).filter((list) => earlier.some(({ key }) => key === list.key));
}

/** In words. None where the two variants make the same form. */
export function changesIn(revision: Revision): VariantChange[] {
  return [
    ...keptLists(revision).flatMap((list) => listChanges(list, revision)),
    ...switchChanges(revision),
    ...addedFieldChanges(revision),
  ];
}

/** Where stored values would be left with no label or no field to be read by. */
export function lossesIn(revision: Revision): VariantFault[] {
  const { before, after, usage } = revision;
  const labels = keptLists(revision).flatMap((list) =>
    labelsOn(list, before)
      .filter(({ id }) => !labelsOn(list, after).some((each) => each.id === id))
      .filter(({ id }) => usage.some((row) => list.fields.includes(row.field) && row.labels.includes(id)))
      .map(({ label }) => ({
        field: `labels.${list.key}`,
        message: `"${label}" is in use. Say which label it is to be read as.`,
      })),
  );
  const fields = before.addedFields
    .filter((was) => !after.addedFields.some(({ key, kind }) => key === was.key && kind === was.kind))
    .filter(({ key }) => isUsed(usesOfField(usage, key)))
    .map(({ label }) => ({
      field: "addedFields",
      message: `"${label}" is in use, so it cannot be deleted or change its kind. Switch it off instead.`,
    }));
  return [...labels, ...fields];
}

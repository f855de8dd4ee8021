import type { Field, Form, Label, Option, Stage } from "../field";

export interface AddedField {
  /** Its name in files and in a model's reply. It never changes. */
  key: string;
  kind: "text" | "choice";
  label: string;
  help: string;
}

/** How a project's form differs from its protocol's. */
export interface Variant {
  /** By the key of one of the protocol's lists, or of an added choice field. A list that is left out is the protocol's. */
  labels: Readonly<Partial<Record<string, readonly Label[]>>>;
  /** The keys of fields, added ones too. Their answers are kept, and not read. */
  switchedOff: readonly string[];
  addedFields: readonly AddedField[];
}

export interface SavedVariant extends Variant {
  /** From 1. Each save makes the next. */
  version: number;
  /** Set until the QA pairs of every item follow it. */
  isUnfinished?: true;
}

export const NO_VARIANT: Variant = { labels: {}, switchedOff: [], addedFields: [] };

/** Labels that a project may change. */
export interface LabelList {
  key: string;
  title: string;
  /** The keys of the fields that offer it. */
  fields: readonly string[];
  options: readonly Option[];
  /** By id: why a label cannot be removed. */
  needed?: Readonly<Partial<Record<string, string>>>;
  /** What is wrong with a label, beyond what no label may be. `earlier` are those before it in the list. */
  faultIn?(label: string, earlier: readonly string[]): string | undefined;
}

/** What a protocol lets a project change. Its `form` and its rules then follow `settings.variant`. */
export interface Variability {
  lists: readonly LabelList[];
  /** By key: why a field cannot be switched off. */
  neededFields: Readonly<Partial<Record<string, string>>>;
  /** Fields that are on or off as one. */
  together: readonly (readonly string[])[];
  /** Names that its files or replies use for something else, and so no added field can have. */
  reservedKeys: readonly string[];
}

/** The protocol's lists, and one for each added choice field. */
export function listsOf({ lists }: Pick<Variability, "lists">, { addedFields }: Variant): LabelList[] {
  const added = addedFields.filter(({ kind }) => kind === "choice");
  return [...lists, ...added.map(({ key, label }) => ({ key, title: label, fields: [key], options: [] }))];
}

/** Removed ones too. */
export function labelsOn(list: LabelList, variant: Variant): readonly Label[] {
  return (Object.hasOwn(variant.labels, list.key) && variant.labels[list.key]) || list.options;
}

export function isOffered(label: Label): boolean {
  return label.mergedInto === undefined;
}

function withOwnLabels(field: Field, lists: readonly LabelList[], variant: Variant): Field {
  const list = lists.find(({ fields }) => fields.includes(field.key));
  if (!list || (field.kind !== "choice" && field.kind !== "set")) return field;
  const labels = labelsOn(list, variant);
  return { ...field, options: labels.filter(isOffered), merged: labels.filter((each) => !isOffered(each)) };
}

function addedStage({ addedFields }: Variant): Stage {
  const fields = addedFields.map(({ kind, ...field }): Field =>
    kind === "text" ? { ...field, kind } : { ...field, kind, options: [] },
  );
  return { key: "added", title: "Added", groups: [{ fields }] };
}

/** A group or a stage that is left with no field goes too. */
export function varyForm(form: Form, variability: Pick<Variability, "lists">, variant: Variant): Form {
  const lists = listsOf(variability, variant);
  const vary = (fields: readonly Field[]): Field[] =>
    fields
      .filter(({ key }) => !variant.switchedOff.includes(key))
      .map((field) => withOwnLabels(field, lists, variant));
  return [...form, addedStage(variant)].flatMap((stage) => {
    const groups = stage.groups
      .map((group) => ({ ...group, fields: vary(group.fields) }))
      .filter(({ fields }) => fields.length > 0);
    return groups.length > 0 ? { ...stage, groups } : [];
  });
}

const allOn = new WeakMap<Variant, Variant>();

/** The same object each time, since forms are remembered by their variant. */
export function withAllOn(variant: Variant): Variant {
  const made = allOn.get(variant) ?? { ...variant, switchedOff: [] };
  allOn.set(variant, made);
  return made;
}

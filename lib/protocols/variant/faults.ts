import { type Field, fieldsOf, type Label } from "../field";
import type { Protocol } from "../protocol";
import { mergedId } from "../roster";
import { labelKey, lettersOf } from "../words";
import {
  type AddedField,
  isOffered,
  type LabelList,
  labelsOn,
  listsOf,
  type Variability,
  type Variant,
} from "./variant";

export const MAX_NAME_LENGTH = 60;
const MAX_HELP_LENGTH = 500;
export const MAX_KEY_LENGTH = 40;
const MAX_LABELS = 100;
const MAX_ADDED_FIELDS = 20;

/** Files and models write these for an empty field. */
const MEANS_EMPTY = ["n/a", "<tbi>"];

export interface VariantFault {
  /** A dotted path into the variant: `labels.categories.3`, `addedFields.0.key`. */
  field: string;
  message: string;
}

export type VariableProtocol = Protocol & { variability: Variability };

export function canBeVaried(protocol: Protocol): protocol is VariableProtocol {
  return protocol.variability !== undefined;
}

function at(field: string, message: string | undefined | false): VariantFault[] {
  return message ? [{ field, message }] : [];
}

function faultInName(name: string, earlier: readonly string[]): string | undefined {
  if (labelKey(name) === "") return "This cannot be empty.";
  if (name.length > MAX_NAME_LENGTH) return `This is longer than ${MAX_NAME_LENGTH} characters.`;
  const twin = earlier.find((other) => labelKey(other) === labelKey(name));
  return twin && `There is already "${twin}".`;
}

/** `earlier` are the labels on offer before it. */
export function faultInLabel(list: LabelList, label: string, earlier: readonly string[]): string | undefined {
  if (MEANS_EMPTY.includes(labelKey(label))) return `Files and models write "${label}" for an empty field.`;
  return faultInName(label, earlier) ?? list.faultIn?.(label, earlier);
}

function faultInEntry(
  list: LabelList,
  labels: readonly Label[],
  entry: Label,
  index: number,
): string | undefined {
  const earlier = labels.slice(0, index);
  if (entry.id === "" || earlier.some(({ id }) => id === entry.id))
    return "Each label needs an id of its own.";
  if (isOffered(entry)) {
    const offered = earlier.filter(isOffered).map(({ label }) => label);
    return faultInLabel(list, entry.label, offered);
  }
  const target = labels.find(({ id }) => id === mergedId(labels, entry.id));
  return target && isOffered(target) ? undefined : `"${entry.label}" has to be read as a label that stays.`;
}

function listFaults(list: LabelList, variant: Variant): VariantFault[] {
  const path = `labels.${list.key}`;
  const labels = labelsOn(list, variant);
  const offered = labels.filter(isOffered);
  if (offered.length > MAX_LABELS) return at(path, `A list has at most ${MAX_LABELS} labels.`);
  const missing = Object.entries(list.needed ?? {}).filter(([id]) => !offered.some((each) => each.id === id));
  return [
    ...at(path, offered.length < 2 && "A choice needs at least two labels."),
    ...missing.flatMap(([id, why]) => at(path, `${id} cannot be removed. ${why ?? ""}`)),
    ...labels.flatMap((entry, index) => at(`${path}.${index}`, faultInEntry(list, labels, entry, index))),
  ];
}

function faultInKey(key: string, taken: readonly string[]): string | undefined {
  if (!/^[a-z][a-z\d_]*$/.test(key) || key.length > MAX_KEY_LENGTH)
    return `Use up to ${MAX_KEY_LENGTH} of a–z, digits and _, and start with a letter.`;
  // Files are read whatever the spelling of their keys, and values are plain objects.
  const isTaken = key in Object.prototype || taken.some((other) => lettersOf(other) === lettersOf(key));
  return isTaken ? `The key "${key}" is taken.` : undefined;
}

function addedFieldFaults(
  added: readonly AddedField[],
  own: readonly Field[],
  variability: Variability,
): VariantFault[] {
  if (added.length > MAX_ADDED_FIELDS) return at("addedFields", `Add at most ${MAX_ADDED_FIELDS} fields.`);
  const reserved = [...variability.reservedKeys, ...variability.lists.map(({ key }) => key)];
  return added.flatMap(({ key, label, help }, index) => {
    const earlier = [...own, ...added.slice(0, index)];
    const keys = [...reserved, ...earlier.map((field) => field.key)];
    const names = earlier.map((field) => field.label);
    const path = `addedFields.${index}`;
    return [
      ...at(`${path}.label`, faultInName(label, names)),
      ...at(`${path}.key`, faultInKey(key, keys)),
      ...at(
        `${path}.help`,
        help.length > MAX_HELP_LENGTH && `This is longer than ${MAX_HELP_LENGTH} characters.`,
      ),
    ];
  });
}

function faultInSwitching(
  field: Field,
  fields: readonly Field[],
  off: readonly string[],
  variability: Variability,
): string | undefined {
  const why = variability.neededFields[field.key];
  if (why) return `${field.label} cannot be switched off. ${why}`;
  const partners = variability.together.find((keys) => keys.includes(field.key)) ?? [];
  const left = fields.find(({ key }) => partners.includes(key) && !off.includes(key));
  return left && `${field.label} and ${left.label} are on or off together.`;
}

/** The protocol's own fields, whatever a project has switched on. */
export function ownFields(protocol: Protocol): Field[] {
  const switchedOn = protocol.switches.map(({ key }) => key);
  return fieldsOf(protocol.form({ answerLanguage: "en", switchedOn }));
}

/** What is wrong with a variant in itself. The browser asks while the lead types, and the server asks again. */
export function faultsIn(protocol: VariableProtocol, variant: Variant): VariantFault[] {
  const { variability } = protocol;
  const { addedFields, switchedOff } = variant;
  const own = ownFields(protocol);
  const lists = listsOf(variability, variant);
  const strays = Object.keys(variant.labels).filter((key) => !lists.some((list) => list.key === key));
  const switching = switchedOff
    .filter((key) => !addedFields.some((added) => added.key === key))
    .flatMap((key) => {
      const field = own.find((each) => each.key === key);
      return at(
        "switchedOff",
        field ? faultInSwitching(field, own, switchedOff, variability) : `There is no field "${key}".`,
      );
    });
  return [
    ...strays.flatMap((key) => at("labels", `There is no list "${key}".`)),
    ...lists.flatMap((list) => listFaults(list, variant)),
    ...switching,
    ...addedFieldFaults(addedFields, own, variability),
  ];
}

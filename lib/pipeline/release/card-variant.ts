import { labelOf } from "@/lib/protocols/field";
import type { Protocol } from "@/lib/protocols/protocol";
import { mergedId } from "@/lib/protocols/roster";
import { canBeVaried, ownFields } from "@/lib/protocols/variant/faults";
import {
  isOffered,
  type LabelList,
  labelsOn,
  listsOf,
  type SavedVariant,
} from "@/lib/protocols/variant/variant";
import { markdownTable, plainText } from "./markdown";

function listRows(list: LabelList, variant: SavedVariant): string[][] {
  const labels = labelsOn(list, variant);
  const offered = labels.filter(isOffered).map(({ label }) => label);
  const merges = labels
    .filter((label) => !isOffered(label))
    .map(({ id, label }) => `${label} as ${labelOf(labels, mergedId(labels, id))}`);
  const mergeRows = merges.length > 0 ? [[`${list.title}: removed, and given`, merges.join("; ")]] : [];
  return [[list.title, offered.join("; ")], ...mergeRows];
}

/** Nothing where the project uses its protocol as it is. */
export function variantSection(protocol: Protocol, variant: SavedVariant | undefined): string[] {
  if (!variant || !canBeVaried(protocol)) return [];
  const isOn = ({ key }: { key: string }): boolean => !variant.switchedOff.includes(key);
  const off = ownFields(protocol).filter((field) => !isOn(field));
  const rows = [
    ...variant.addedFields
      .filter(isOn)
      .map(({ key, kind, label, help }) => [
        `Added ${kind} field ${key}`,
        help ? `${label}: ${help}` : label,
      ]),
    ...listsOf(protocol.variability, variant)
      .filter(isOn)
      .flatMap((list) => listRows(list, variant)),
    ...(off.length > 0 ? [["Switched off", off.map(({ key }) => key).join(", ")]] : []),
  ];
  return [
    "## Variant",
    `Made under version ${variant.version} of the project's own variant of the ${plainText(protocol.name)}. ` +
      "Scores on other labels or fields do not compare with these.",
    markdownTable([["Part", "In this release"], ...rows]),
  ];
}

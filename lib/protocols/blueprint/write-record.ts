import type { Values } from "../field";
import type { EpisodeContext, EpisodeRecord, Json, JsonObject } from "../protocol";
import { asPersonText, asSpan, asText } from "../value";
import { EFFECTS } from "./fields";
import { keysOf, pathTo, SECTIONS } from "./file-layout";
import { withLabels } from "./people";
import { nameFor } from "./read-value";
import { ADDED_SECTION } from "./variability";

/** The section that a metadata path came from, and its key there. It never takes the place of a field. */
function placeOf(path: string): { section: string; key: string } {
  const section = [...SECTIONS.keys()].findLast((candidate) => path.startsWith(`${candidate}.`)) ?? "";
  const key = section ? path.slice(section.length + 1) : path;
  return nameFor(key, keysOf(section)) === undefined ? { section, key } : { section: "", key: path };
}

/** What stands at a key of a section that is not itself a section. */
function leaf(section: string, key: string, { id, clip, values }: EpisodeRecord): Json | undefined {
  if (section === "") return key === "chain_id" ? id : clip;
  const parts = partsOf(section, values);
  if (parts) return parts[key];
  const value = values[key];
  return Array.isArray(value) ? value : asText(value);
}

function partsOf(section: string, values: Values): Partial<Record<string, Json>> | undefined {
  if (section === "anchor") return { ...asSpan(values.anchor) };
  const effect = EFFECTS.find((key) => section.endsWith(`.${key}`));
  if (!effect) return undefined;
  const { person, text } = asPersonText(values[effect]) ?? {};
  return { recipient: person, text };
}

function writeSection(section: string, record: EpisodeRecord): JsonObject {
  const own = keysOf(section).flatMap((key): [string, Json][] => {
    const path = pathTo(section, key);
    if (!SECTIONS.has(path)) {
      const value = leaf(section, key, record);
      return value === undefined ? [] : [[key, value]];
    }
    const inner = writeSection(path, record);
    return Object.keys(inner).length === 0 ? [] : [[key, inner]];
  });
  const extra = Object.entries(record.metadata).flatMap(([path, value]): [string, Json][] => {
    const place = placeOf(path);
    const fits = place.section === section && nameFor(place.key, keysOf(section)) === undefined;
    return fits ? [[place.key, value]] : [];
  });
  return Object.fromEntries([...own, ...extra]);
}

export function writeRecord(record: EpisodeRecord, context: EpisodeContext): JsonObject {
  const values = withLabels(record.values, context);
  const line = writeSection("", { ...record, values });
  const added = (context.settings.variant?.addedFields ?? []).flatMap(({ key }): [string, Json][] => {
    const value = asText(values[key]);
    return value === undefined ? [] : [[key, value]];
  });
  return added.length > 0 ? { ...line, [ADDED_SECTION]: Object.fromEntries(added) } : line;
}

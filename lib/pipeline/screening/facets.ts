import type { Item, Screening } from "@/lib/platform/database/generated/client";
import { fromJson } from "@/lib/platform/database/json";
import { factOf } from "@/lib/protocols/distribution";
import type { JsonObject } from "@/lib/protocols/protocol";

/** By the facet's key. In a person's choices, "" says that none of the options fits. */
export type FacetValues = Record<string, string>;

export interface FacetState {
  value: string | null;
  /** `given` came with the item, and screening never changes it. */
  from: "given" | "person" | "model" | null;
}

type Stored = Pick<Screening, "suggested" | "chosen" | "written">;

export function facetState(item: Pick<Item, "metadata">, screening: Stored | null, key: string): FacetState {
  const valueIn = (part: keyof Stored): string | undefined =>
    fromJson<FacetValues>(screening?.[part] ?? {})[key];
  const held = factOf(fromJson<JsonObject>(item.metadata), key);
  if (held !== null && held !== valueIn("written")) return { value: held, from: "given" };
  const chosen = valueIn("chosen");
  if (chosen !== undefined) return { value: chosen || null, from: "person" };
  const suggested = valueIn("suggested");
  return suggested ? { value: suggested, from: "model" } : { value: null, from: null };
}

/** The item's metadata with the facets as they now stand, and which of its values are screening's. */
export function withFacets(
  item: Pick<Item, "metadata">,
  screening: Stored,
): { metadata: JsonObject; written: FacetValues } {
  const { suggested, chosen, written: before } = screening;
  const keys = [suggested, chosen, before].flatMap((values) => Object.keys(fromJson<FacetValues>(values)));
  const metadata = new Map(Object.entries(fromJson<JsonObject>(item.metadata)));
  const written: FacetValues = {};
  for (const key of new Set(keys)) {
    const { value, from } = facetState(item, screening, key);
    if (from === "given") continue;
    if (value === null) metadata.delete(key);
    else metadata.set(key, (written[key] = value));
  }
  return { metadata: Object.fromEntries(metadata), written };
}

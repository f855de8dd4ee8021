import type { Values } from "./field";
import type { JsonObject } from "./protocol";

/** What a distribution can count. */
export interface Countable {
  pair: { key: string; isApproved: boolean };
  /** Verified values, in the words of their labels. */
  episode: Values;
  /** The metadata of an item with a verified episode. */
  item: JsonObject;
}

/** One count. Without a series it goes to the first. */
export interface Mark {
  label: string;
  series?: string;
}

export interface DistributionOf<Kind extends keyof Countable> {
  of: Kind;
  key: string;
  title: string;
  labelHeading: string;
  /** The keys of the fields that it counts. Of a single one with options, those are the labels. */
  fields?: readonly string[];
  /** Shown in this order, even at zero. Other labels follow them. */
  labels: readonly string[];
  series: readonly string[];
  /** Says why nothing is counted, where there are things to count. */
  noneKnown: string;
  marks(counted: Countable[Kind]): Mark[];
}

export type Distribution = DistributionOf<"pair"> | DistributionOf<"episode"> | DistributionOf<"item">;

/** One value of an item's metadata as text. A table's cell may have been read as a number. */
export function factOf(metadata: JsonObject, key: string): string | null {
  const value = metadata[key];
  if (typeof value !== "string" && typeof value !== "number") return null;
  return String(value).trim() || null;
}

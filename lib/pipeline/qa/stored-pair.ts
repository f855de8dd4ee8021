import type { QaPair } from "@/lib/platform/database/generated/client";
import { exportedPair, type PairSource } from "@/lib/protocols/pair";
import type { PairContent } from "@/lib/protocols/protocol";

/** The `content` of a QaPair. */
export interface StoredPair {
  pair: PairContent;
  source: PairSource;
}

export function contentOf(row: Pick<QaPair, "content">): StoredPair {
  return JSON.parse(row.content) as StoredPair;
}

export function lineOf({ pair, source }: StoredPair, rewording: string | null): string {
  return JSON.stringify(exportedPair(pair, source, rewording ?? pair.wording));
}

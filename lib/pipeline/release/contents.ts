import type { ReleaseFile, ReleaseSummary } from "./manifest";

/** What a summary says whatever the release holds. */
export type ReleaseHead = Omit<ReleaseSummary, "counts" | "splits" | "left_out">;

/** A release that is ready to be stored. */
export interface Contents {
  number: number;
  summary: ReleaseSummary;
  made: { path: string; chunks: readonly Uint8Array[] }[];
  /** They are in the store already, under their hashes, so they are listed and not copied. */
  videos: ReleaseFile[];
  /** By user id. */
  pseudonyms: Record<string, string>;
}

export function jsonFile(value: object): Buffer[] {
  return [Buffer.from(`${JSON.stringify(value, null, 2)}\n`)];
}

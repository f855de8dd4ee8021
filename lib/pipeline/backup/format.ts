import { createHash, createHmac } from "node:crypto";
import { z } from "zod";

/** Keys may be added to the manifest within a version. Any other change makes the next. */
export const FORMAT_VERSION = 1;
export const FORMAT = "undertone-backup";

/** A backup begins with its manifest, and ends with the checksums of all that came before. */
export const ENTRIES = { manifest: "manifest.json", secret: "secret", checksums: "SHA256SUMS" } as const;

export function rowsEntry(table: string, part: number): string {
  return `database/${table}/${String(part).padStart(6, "0")}.jsonl.gz`;
}

export function tableOfEntry(name: string): string | undefined {
  return /^database\/(\w+)\/\d+\.jsonl\.gz$/.exec(name)?.[1];
}

/** As in a data folder, so that `tar` can put a lost file back. */
export function fileEntry(hash: string): string {
  return `media/${hash.slice(0, 2)}/${hash}`;
}

export function hashOfEntry(name: string): string | undefined {
  return /^media\/([\da-f]{2})\/(\1[\da-f]{62})$/.exec(name)?.[2];
}

export function sha256(bytes: Uint8Array): string {
  return createHash("sha256").update(bytes).digest("hex");
}

/** Tells whether a secret is the one that the work was done under. */
export function markOfSecret(secret: string): string {
  return createHmac("sha256", secret).update("undertone backup").digest("hex").slice(0, 16);
}

export const formatSchema = z.object({ format: z.literal(FORMAT), format_version: z.int() });

export const manifestSchema = formatSchema.extend({
  created_at: z.iso.datetime(),
  undertone_version: z.string(),
  migrations: z.array(z.object({ name: z.string(), sha256: z.string() })).min(1),
  tables: z.array(z.object({ name: z.string(), columns: z.array(z.string()), rows: z.int().min(0) })),
  sequences: z.record(z.string(), z.string()),
  /** The stored files that the database names. Null in a backup of the database alone. */
  media: z.object({ files: z.int().min(0), bytes: z.int().min(0) }).nullable(),
  secret_mark: z.string(),
});

export type Manifest = z.infer<typeof manifestSchema>;

export function rowsIn({ tables }: Manifest): number {
  return tables.reduce((sum, { rows }) => sum + rows, 0);
}

import { checksumOf, type Migration, readMigrations } from "@/lib/platform/database/migrate";
import { ExpectedError } from "@/lib/platform/errors";
import {
  ENTRIES,
  FORMAT,
  FORMAT_VERSION,
  formatSchema,
  hashOfEntry,
  type Manifest,
  manifestSchema,
} from "./format";
import { cutOff, damaged, notABackup, readArchive, sizeOfArchive } from "./read-archive";
import { counter, type Watch } from "./watch";

/** A backup that has been read to its end, and that this program can restore. */
export interface CheckedBackup {
  file: string;
  manifest: Manifest;
  secret: string | undefined;
  /** Of each entry, by its name. */
  checksums: Map<string, string>;
  /** The program's migrations, and those of them that the backup has. */
  known: Migration[];
  level: Migration[];
  /** How many stored files were missing or damaged already when it was made. */
  lostFiles: number;
}

function newer(file: string, sign: string): ExpectedError {
  return new ExpectedError(
    "conflict",
    `${file} was made by a newer Undertone: ${sign}. Update Undertone to restore it.`,
  );
}

function parseJson(bytes: Buffer): unknown {
  try {
    return JSON.parse(bytes.toString());
  } catch {
    return undefined;
  }
}

function readManifest(file: string, bytes: Buffer): Manifest {
  const json = parseJson(bytes);
  const version = formatSchema.safeParse(json).data?.format_version;
  if (version === undefined && !bytes.includes(FORMAT)) throw notABackup(file);
  if (version !== undefined && version > FORMAT_VERSION)
    throw newer(file, `its format has version ${version}`);
  const { data } = manifestSchema.safeParse(json);
  if (!data) throw damaged(file, `${ENTRIES.manifest} cannot be read`);
  return data;
}

function requireSame(file: string, found: Map<string, string>, listing: Buffer): void {
  const lines = listing.toString().split("\n").filter(Boolean);
  const listed = new Map(lines.map((line) => [line.slice(66), line.slice(0, 64)]));
  for (const [name, checksum] of found) {
    if (listed.get(name) !== checksum) throw damaged(file, `${name} does not match its checksum`);
  }
  for (const name of listed.keys()) if (!found.has(name)) throw damaged(file, `${name} is missing from it`);
}

function levelOf(
  file: string,
  { migrations, undertone_version: version }: Manifest,
  known: Migration[],
): Migration[] {
  return migrations.map(({ name, sha256 }, index) => {
    const own = known[index];
    if (!own) throw newer(file, `version ${version}, with the migration ${name}`);
    if (own.name === name && checksumOf(own) === sha256) return own;
    throw new ExpectedError(
      "conflict",
      `${file} was made by an Undertone ${version} whose migration ${name} differs from this one's. ` +
        "Restore it with the program that made it.",
    );
  });
}

/** Reads all of a backup, and throws with the cause unless it can be restored. It needs no database. */
export async function checkBackup(
  file: string,
  watch: Watch = {},
  known = readMigrations(),
): Promise<CheckedBackup> {
  const size = await sizeOfArchive(file);
  const count = counter(watch, "checking", size);
  const checksums = new Map<string, string>();
  let manifest: Manifest | undefined;
  let secret: string | undefined;
  let listing: Buffer | undefined;
  for await (const entry of readArchive(file, count)) {
    const { name } = entry;
    if (listing) throw damaged(file, `${name} comes after its end`);
    if (checksums.has(name)) throw damaged(file, `it holds ${name} twice`);
    if (name === ENTRIES.manifest) manifest = readManifest(file, await entry.whole());
    if (name === ENTRIES.secret) secret = (await entry.whole()).toString().trim();
    if (name === ENTRIES.checksums) listing = await entry.whole();
    else checksums.set(name, await entry.finish());
  }
  if (!manifest) throw notABackup(file);
  if (!listing) throw cutOff(file);
  requireSame(file, checksums, listing);
  count(size);
  const intact = [...checksums].filter(([name, checksum]) => hashOfEntry(name) === checksum).length;
  const lostFiles = (manifest.media?.files ?? 0) - intact;
  return { file, manifest, secret, checksums, known, level: levelOf(file, manifest, known), lostFiles };
}

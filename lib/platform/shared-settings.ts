import { createHmac, randomUUID } from "node:crypto";
import { text } from "node:stream/consumers";
import type pg from "pg";
import { config } from "./config";
import { withConnection } from "./database/connection";
import type { EngineRecord } from "./database/engine";
import { ExpectedError } from "./errors";
import { mediaStore, usesBucket } from "./media/store/current";
import { STORE_MARK } from "./media/store/store";

// Every process on one database needs the same secret and the same media store. The first records a mark of each,
// and the others are held to them. The table is no part of the migrations or of a backup: it is read before the one,
// and describes the installation and not the work.

export const SETTINGS = ["secret", "store"] as const;
export type Setting = (typeof SETTINGS)[number];

interface Recorded {
  mark: string;
  /** For the message that another process gets. */
  place: string;
}

const TABLE = "_undertone_settings";
const LOCK = 72707370;
const OWN_FOLDER = "beside the private database";

/** Nothing can be shared wrongly where the data folder holds both, so it needs no mark. */
function isOwnFolder({ engine }: EngineRecord): boolean {
  return engine !== "external" && !usesBucket();
}

/** A store is known by a file in it and not by its address, which may differ between machines or be the same for two. */
async function markOf(setting: Setting, engine: EngineRecord): Promise<string | undefined> {
  if (setting === "secret") return createHmac("sha256", config.secret).update(TABLE).digest("hex");
  if (isOwnFolder(engine)) return OWN_FOLDER;
  const store = mediaStore();
  return (await store.find(STORE_MARK)) && text(store.read(STORE_MARK));
}

async function markStore(): Promise<string> {
  const mark = `${randomUUID()}\n`;
  await mediaStore().write(STORE_MARK, [Buffer.from(mark)]);
  return mark;
}

function placeOfStore(): string {
  return usesBucket() ? mediaStore().name : `the data folder ${config.dataFolder}`;
}

function mismatch(setting: Setting, { place }: Recorded): string {
  const own = placeOfStore();
  const causes = {
    secret:
      "This process has another secret than the one that its database is used with, so sign-ins and model keys " +
      "would fail. Give every process the same UNDERTONE_SECRET; without that, it is the file `secret` in the data " +
      "folder. If you have changed the secret on purpose",
    store:
      (own === place
        ? `The database has its media in ${place}, but here that is another one, or has lost its file ${STORE_MARK}. `
        : `The database has its media in ${place}, but this process is set to use ${own}. `) +
      "Give every process the same UNDERTONE_S3_ settings, or the same data folder. If you have moved the media",
  };
  return `${causes[setting]}, run: undertone adopt ${setting}`;
}

async function readRecorded(client: pg.Client): Promise<Map<string, Recorded>> {
  const table = await client.query("SELECT 1 WHERE to_regclass($1) IS NOT NULL", [TABLE]);
  if (table.rows.length === 0) return new Map();
  const { rows } = await client.query<Recorded & { name: string }>(`SELECT name, mark, place FROM ${TABLE}`);
  return new Map(rows.map((row) => [row.name, row]));
}

/** Of processes that start together, one records and the others find its marks. */
async function update(
  client: pg.Client,
  engine: EngineRecord,
  { forget = [], fill }: { forget?: readonly Setting[]; fill: readonly Setting[] },
): Promise<void> {
  await client.query("BEGIN");
  await client.query("SELECT pg_advisory_xact_lock($1)", [LOCK]);
  await client.query(
    `CREATE TABLE IF NOT EXISTS ${TABLE} (name text PRIMARY KEY, mark text NOT NULL, place text NOT NULL)`,
  );
  await client.query(`DELETE FROM ${TABLE} WHERE name = ANY($1)`, [forget]);
  const recorded = await readRecorded(client);
  for (const setting of fill.filter((each) => !recorded.has(each))) {
    const mark = (await markOf(setting, engine)) ?? (await markStore());
    const place = setting === "store" ? placeOfStore() : "";
    await client.query(`INSERT INTO ${TABLE} VALUES ($1, $2, $3)`, [setting, mark, place]);
  }
  await client.query("COMMIT");
}

/** A sentence for each setting in which this process differs from the database's record. It records nothing. */
export async function mismatches(
  client: pg.Client,
  engine: EngineRecord,
  settings: readonly Setting[] = SETTINGS,
): Promise<string[]> {
  const recorded = await readRecorded(client);
  const found: string[] = [];
  for (const setting of settings) {
    const theirs = recorded.get(setting);
    if (theirs && theirs.mark !== (await markOf(setting, engine))) found.push(mismatch(setting, theirs));
  }
  return found;
}

/** Makes this process's secret or store the one that every other is held to. */
export function adoptSetting(client: pg.Client, engine: EngineRecord, setting: Setting): Promise<void> {
  return update(client, engine, { forget: [setting], fill: [setting] });
}

/** The restored media are in this store. The secret is left to the next start, which may be given the backup's. */
export function resetAfterRestore(client: pg.Client, engine: EngineRecord): Promise<void> {
  return update(client, engine, { forget: SETTINGS, fill: ["store"] });
}

export function requireSharedSettings(engine: EngineRecord): Promise<void> {
  return withConnection(config.databaseUrl, async (client) => {
    if ((await readRecorded(client)).size < SETTINGS.length) await update(client, engine, { fill: SETTINGS });
    const found = await mismatches(client, engine);
    if (found.length > 0) throw new ExpectedError("conflict", found.join("\n"));
  });
}

/** For a backup, which writes nothing to the database, and must not keep a secret that opens nothing. */
export async function requireSameSecret(engine: EngineRecord): Promise<void> {
  const [found] = await withConnection(config.databaseUrl, (client) =>
    mismatches(client, engine, ["secret"]),
  );
  if (found) throw new ExpectedError("conflict", found);
}

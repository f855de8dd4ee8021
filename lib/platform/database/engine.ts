import fs from "node:fs";
import path from "node:path";
import { z } from "zod";
import { ExpectedError } from "../errors";
import { writePrivateFile } from "../private-file";

/** A private database lives in the subfolder of its engine's name. */
const PRIVATE_ENGINES = ["postgres", "pglite"] as const;
export type PrivateEngine = (typeof PRIVATE_ENGINES)[number];

const recordSchema = z.union([
  z.object({ engine: z.literal("external") }),
  z.object({ engine: z.enum(PRIVATE_ENGINES), major: z.int(), reason: z.string().optional() }),
]);

/** What a data folder remembers. `reason` says why it is on PGlite. */
export type EngineRecord = z.infer<typeof recordSchema>;
export type PrivateRecord = Exclude<EngineRecord, { engine: "external" }>;

function recordFile(dataFolder: string): string {
  return path.join(dataFolder, "database.json");
}

/** The Postgres major version of the files in the folder, if it holds any for that engine. */
export function storedMajor(dataFolder: string, engine: PrivateEngine): number | undefined {
  const file = path.join(dataFolder, engine, "PG_VERSION");
  // Not existsSync, which would take a folder that we may not read for an absent one.
  return fs.statSync(file, { throwIfNoEntry: false }) && Number(fs.readFileSync(file, "utf8"));
}

/** Undefined for a new folder. Where the record is lost, the database's own files tell. */
export function rememberedEngine(dataFolder: string): EngineRecord | undefined {
  const file = recordFile(dataFolder);
  if (fs.statSync(file, { throwIfNoEntry: false })) {
    const text = fs.readFileSync(file, "utf8");
    try {
      return recordSchema.parse(JSON.parse(text));
    } catch {
      throw new ExpectedError("invalid", `${file} is damaged. Delete it, and it is made again.`);
    }
  }
  for (const engine of PRIVATE_ENGINES) {
    const major = storedMajor(dataFolder, engine);
    if (major !== undefined) return { engine, major };
  }
  return undefined;
}

export function rememberEngine(dataFolder: string, record: EngineRecord): void {
  writePrivateFile(recordFile(dataFolder), `${JSON.stringify(record, null, 2)}\n`);
}

export function requestedEngine(): PrivateEngine | undefined {
  const name = process.env.UNDERTONE_ENGINE;
  if (!name) return undefined;
  const engine = PRIVATE_ENGINES.find((candidate) => candidate === name);
  if (!engine) {
    throw new ExpectedError("invalid", `UNDERTONE_ENGINE is "${name}". It may be postgres or pglite.`);
  }
  return engine;
}

export function describeEngine(record: EngineRecord): string {
  if (record.engine === "external") return "the database at DATABASE_URL";
  return record.engine === "pglite" ? "PGlite" : `a private Postgres ${record.major}`;
}

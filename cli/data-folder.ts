import fs from "node:fs";
import path from "node:path";
import { InvalidArgumentError, Option } from "commander";
import { disconnect } from "@/lib/platform/database/client";
import { describeEngine, rememberedEngine, requestedEngine } from "@/lib/platform/database/engine";
import { type OpenDatabase, openDatabase } from "@/lib/platform/database/open";
import { codeOf, ExpectedError, messageOf } from "@/lib/platform/errors";
import { closeQueue } from "@/lib/platform/jobs/queue";
import { secretIn } from "@/lib/platform/private-file";
import { requireSharedSettings } from "@/lib/platform/shared-settings";
import { upgrade } from "./backup/upgrade";
import { defaultDataFolder } from "./installation";
import { printNote } from "./output";

export interface DataOptions {
  data?: string;
}

const FOLDER_FAULTS: Record<string, string> = {
  EACCES: "you have no permission there",
  EPERM: "you have no permission there",
  EROFS: "its disk is read-only",
  EEXIST: "it, or part of its path, is a file",
  ENOTDIR: "it, or part of its path, is a file",
};

export function dataOption(): Option {
  return new Option("--data <dir>", `the data folder (default: ${defaultDataFolder()})`)
    .env("UNDERTONE_DATA")
    .argParser((folder) => {
      // An unset shell variable must not lead to the default folder's work.
      if (!folder) throw new InvalidArgumentError("It is empty.");
      return folder;
    });
}

export function dataFolderOf(options: DataOptions): string {
  return path.resolve(options.data ?? defaultDataFolder());
}

/** False where opening the folder would make a new, empty database. One that is being made counts. */
export function hasDatabase(folder: string): boolean {
  if (process.env.DATABASE_URL) return true;
  try {
    return rememberedEngine(folder) !== undefined || fs.existsSync(path.join(folder, "run"));
  } catch {
    // Opening it says what is wrong with it.
    return true;
  }
}

export function asFolderFault(folder: string, error: unknown): unknown {
  const fault = FOLDER_FAULTS[codeOf(error) ?? ""];
  if (!fault) return error;
  return new ExpectedError(
    "invalid",
    `Cannot use ${folder} as the data folder: ${fault} (${messageOf(error)}). Choose another with --data.`,
  );
}

async function openFolder(folder: string): Promise<{ secret: string; database: OpenDatabase }> {
  try {
    fs.mkdirSync(path.dirname(folder), { recursive: true });
    fs.mkdirSync(folder, { recursive: true, mode: 0o700 });
    fs.mkdirSync(path.join(folder, "media"), { recursive: true });
    const given = process.env.UNDERTONE_SECRET;
    const secret = given?.length ? given : secretIn(path.join(folder, "secret"));
    return { secret, database: await openDatabase(folder) };
  } catch (error) {
    throw asFolderFault(folder, error);
  }
}

/** Returns the function that puts the earlier values back. */
export function setEnvironment(values: Record<string, string>): () => void {
  const earlier = { ...process.env };
  Object.assign(process.env, values);
  return () => {
    for (const name of Object.keys(values)) {
      if (earlier[name] === undefined) Reflect.deleteProperty(process.env, name);
      else process.env[name] = earlier[name];
    }
  };
}

/** A command may look into the folder before it knows which of its parts will work there. */
let held: { folder: string; database: OpenDatabase } | undefined;

type Work<T> = (database: Pick<OpenDatabase, "record" | "lost" | "onNote">) => Promise<T>;

/**
 * Runs `work` with the folder's database up but not migrated, and with the environment that `config` reads.
 * It needs no signal handler: a private database stops by itself when its last holder ends, in any way.
 */
export async function withFolderAsItIs<T>(options: DataOptions, work: Work<T>): Promise<T> {
  const folder = dataFolderOf(options);
  if (held?.folder === folder) return work(held.database);
  const requested = requestedEngine();
  const { secret, database } = await openFolder(folder);
  const { record, url } = database;
  if (requested && record.engine !== "external" && record.engine !== requested) {
    printNote(`${folder} stays on ${describeEngine(record)}: UNDERTONE_ENGINE is for new data folders.`);
  }
  const restoreEnvironment = setEnvironment({
    DATABASE_URL: url,
    UNDERTONE_DATA: folder,
    UNDERTONE_ENGINE: record.engine === "pglite" ? "pglite" : "postgres",
    UNDERTONE_SECRET: secret,
  });
  try {
    held = { folder, database };
    return await work(database);
  } finally {
    held = undefined;
    // A connection that fails to close must not hide the work's own result.
    await closeQueue().catch(() => undefined);
    await disconnect().catch(() => undefined);
    restoreEnvironment();
    await database.release();
  }
}

/** The same with its migrations applied and its secret and store checked, as nearly every command needs it. */
export function withDataFolder<T>(options: DataOptions, work: Work<T>): Promise<T> {
  return withFolderAsItIs(options, async (database) => {
    await upgrade(database.record);
    await requireSharedSettings(database.record);
    return work(database);
  });
}

import fs from "node:fs";
import path from "node:path";
import { ExpectedError, messageOf } from "@/lib/platform/errors";
import { secretIn } from "@/lib/platform/private-file";
import { findPostgres, type PostgresInstall } from "@/lib/platform/programs.mjs";
import { installCommand } from "@/lib/platform/system-packages.mjs";
import {
  type PrivateEngine,
  type PrivateRecord,
  rememberedEngine,
  rememberEngine,
  storedMajor,
} from "../engine";
import { type Cluster, createCluster } from "./postgres";
import { keepPostgresUp, type Revival } from "./revive";
import { logFileOf } from "./run-folder";
import type { RunningDatabase } from "./running-database";

function clusterIn(dataFolder: string, install: PostgresInstall): Cluster {
  return {
    install,
    folder: path.join(dataFolder, "postgres"),
    password: secretIn(path.join(dataFolder, "postgres-password")),
    logFile: logFileOf(dataFolder),
  };
}

async function createOnPostgres(dataFolder: string): Promise<PrivateRecord> {
  const install = findPostgres();
  if (!install) {
    throw new ExpectedError(
      "unavailable",
      `No Postgres was found. To install it: ${installCommand("postgres")}`,
    );
  }
  await createCluster(clusterIn(dataFolder, install));
  return { engine: "postgres", major: install.major };
}

async function createOnPglite(dataFolder: string, reason?: string): Promise<PrivateRecord> {
  const { createPglite } = await import("./pglite");
  await createPglite(path.join(dataFolder, "pglite"));
  return { engine: "pglite", major: Number(storedMajor(dataFolder, "pglite")), reason };
}

function create(dataFolder: string, requested: PrivateEngine | undefined): Promise<PrivateRecord> {
  if (requested === "pglite") return createOnPglite(dataFolder);
  if (requested === "postgres") return createOnPostgres(dataFolder);
  return createOnPostgres(dataFolder).catch((error: unknown) => createOnPglite(dataFolder, messageOf(error)));
}

function startOnPostgres(
  dataFolder: string,
  major: number,
  tell: (news: Revival) => void,
): Promise<RunningDatabase> {
  const install = findPostgres(major);
  if (!install) {
    throw new ExpectedError(
      "unavailable",
      `${dataFolder} keeps its work in Postgres ${major}, which was not found on this machine. ` +
        "Install that version, or set UNDERTONE_POSTGRES_BIN to the folder of its programs.",
    );
  }
  const passwordFile = path.join(dataFolder, "postgres-password");
  if (!fs.existsSync(passwordFile)) {
    throw new ExpectedError("unavailable", `${passwordFile} is missing. Restore it from a backup.`);
  }
  return keepPostgresUp(clusterIn(dataFolder, install), tell);
}

/** Starts the folder's database; in a new folder, on the engine asked for or else the best there is. */
export async function startPrivateDatabase(
  dataFolder: string,
  options: { requested: PrivateEngine | undefined; socketFolder: string; tell: (news: Revival) => void },
): Promise<RunningDatabase & { record: PrivateRecord }> {
  const known = rememberedEngine(dataFolder) ?? (await create(dataFolder, options.requested));
  if (known.engine === "external") {
    throw new ExpectedError("conflict", `${dataFolder} belongs with a database at DATABASE_URL.`);
  }
  const folder = path.join(dataFolder, known.engine);
  const major = storedMajor(dataFolder, known.engine);
  if (major === undefined) {
    throw new ExpectedError(
      "unavailable",
      `The database's files are missing from ${folder}. Restore them, or choose another folder with --data.`,
    );
  }
  // The files have the last word, so that a cluster that went through pg_upgrade starts.
  const record = { ...known, major };
  rememberEngine(dataFolder, record);
  if (record.engine === "postgres")
    return { ...(await startOnPostgres(dataFolder, major, options.tell)), record };
  const { startPglite } = await import("./pglite");
  return { ...(await startPglite(folder, options.socketFolder)), record };
}

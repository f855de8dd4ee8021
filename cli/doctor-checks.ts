import { randomUUID } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { counted } from "@/lib/formats/count";
import { config } from "@/lib/platform/config";
import { withConnection } from "@/lib/platform/database/connection";
import {
  describeEngine,
  type EngineRecord,
  rememberedEngine,
  requestedEngine,
} from "@/lib/platform/database/engine";
import { pendingMigrations, readMigrations } from "@/lib/platform/database/migrate";
import { checkExternal, openDatabase } from "@/lib/platform/database/open";
import { messageOf } from "@/lib/platform/errors";
import { ffmpegVersion } from "@/lib/platform/media/ffmpeg";
import { mediaStore, usesBucket } from "@/lib/platform/media/store/current";
import { tryStore } from "@/lib/platform/media/store/try-store";
import { secretIn } from "@/lib/platform/private-file";
import { findPostgres } from "@/lib/platform/programs.mjs";
import { mismatches } from "@/lib/platform/shared-settings";
import { installCommand } from "@/lib/platform/system-packages.mjs";
import { isFresh } from "@/scripts/freshness.mjs";
import { setEnvironment } from "./data-folder";
import { isCheckout } from "./installation";

export interface Check {
  name: string;
  /** A warning leaves Undertone usable; an error does not. */
  status: "ok" | "warning" | "error";
  detail: string;
  fix?: string;
}

const GB = 1024 ** 3;

function ok(name: string, detail: string): Check {
  return { name, status: "ok", detail };
}

function warning(name: string, detail: string, fix: string): Check {
  return { name, status: "warning", detail, fix };
}

/** An expected error's message holds its own fix. */
function error(name: string, detail: string, fix?: string): Check {
  return { name, status: "error", detail, fix };
}

function nearestExisting(folder: string): string {
  return fs.existsSync(folder) ? folder : nearestExisting(path.dirname(folder));
}

function checkBuild(): Check {
  if (!isCheckout()) return ok("build", "The site came built with the package");
  return isFresh(config.programFolder, "site")
    ? ok("build", "The site is built from these sources")
    : warning("build", "The site is not built from these sources", "npm run build (npm start does it too)");
}

function checkFolder(folder: string): Check {
  const existing = nearestExisting(folder);
  const fix = "Choose another with --data.";
  if (!fs.statSync(existing).isDirectory()) return error("data folder", `${existing} is a file`, fix);
  try {
    fs.accessSync(existing, fs.constants.R_OK | fs.constants.W_OK | fs.constants.X_OK);
  } catch {
    return error("data folder", `You cannot write to ${existing}`, fix);
  }
  return ok("data folder", existing === folder ? folder : `${folder} will be made at the first start`);
}

function checkDisk(folder: string): Check {
  const { bavail, bsize } = fs.statfsSync(nearestExisting(folder));
  const free = (bavail * bsize) / GB;
  const detail = `${free.toFixed(1)} GB free`;
  const fix = "Free some space, or move the data folder to another disk.";
  if (free < 0.1) return error("disk", detail, fix);
  return free < 2 ? warning("disk", detail, fix) : ok("disk", detail);
}

async function checkFfmpeg(): Promise<Check> {
  const version = await ffmpegVersion();
  return version
    ? ok("ffmpeg", version)
    : warning("ffmpeg", "Not installed: drafting and converting videos need it", installCommand("ffmpeg"));
}

function checkEngineToCome(): Check {
  const requested = requestedEngine();
  if (requested === "pglite") return ok("database", "The first start will use PGlite, as asked");
  const install = findPostgres();
  if (install)
    return ok("database", `The first start will use Postgres ${install.major} from ${install.folder}`);
  return requested
    ? error("database", "UNDERTONE_ENGINE asks for Postgres, and none was found", installCommand("postgres"))
    : warning(
        "database",
        "No Postgres was found, so the first start will use PGlite",
        installCommand("postgres"),
      );
}

function checkContent(url: string): Promise<Check[]> {
  return withConnection(url, async (client) => {
    const pending = await pendingMigrations(client, readMigrations());
    if (pending.length > 0) {
      return [
        warning(
          "migrations",
          `${counted(pending.length, "migration")} to apply`,
          "undertone serve applies them.",
        ),
      ];
    }
    const { rows } = await client.query<{ name: string }>(
      'SELECT name FROM "Model" WHERE "archivedAt" IS NULL ORDER BY name',
    );
    const models =
      rows.length > 0
        ? ok("models", rows.map(({ name }) => name).join(", "))
        : warning(
            "models",
            "None is set up, so nothing can be drafted",
            "Add one under Models, as an admin.",
          );
    return [ok("migrations", "All applied"), models];
  }).catch((cause: unknown) => [error("migrations", messageOf(cause))]);
}

async function checkStore(): Promise<Check> {
  if (!usesBucket()) return ok("media", "Kept in the data folder");
  const store = mediaStore();
  await tryStore(store);
  return ok("media", `A trial file was written, read, listed and deleted in ${store.name}`);
}

/** The one that a start would use. Where it would make a new one, any other stands for that. */
function secretToCome(folder: string): string {
  const [given, file] = [process.env.UNDERTONE_SECRET, path.join(folder, "secret")];
  if (given) return given;
  return fs.existsSync(file) ? secretIn(file) : randomUUID();
}

async function checkSharing(folder: string, url: string, engine: EngineRecord): Promise<Check[]> {
  const restore = setEnvironment({ UNDERTONE_DATA: folder, UNDERTONE_SECRET: secretToCome(folder) });
  try {
    const found = await withConnection(url, (client) => mismatches(client, engine));
    if (found.length > 0) return found.map((cause) => error("settings", cause));
    return [ok("settings", "The database was not used with another secret or media store")];
  } catch (cause) {
    return [error("settings", `Not checked. ${messageOf(cause)}`)];
  } finally {
    restore();
  }
}

/** Opens only a database that exists, and migrates nothing. */
async function checkDatabase(folder: string): Promise<Check[]> {
  if (!rememberedEngine(folder)) {
    const url = process.env.DATABASE_URL;
    if (!url) return [checkEngineToCome()];
    await checkExternal(url);
    return [
      ok("database", "Using the database at DATABASE_URL"),
      ...(await checkContent(url)),
      ...(await checkSharing(folder, url, { engine: "external" })),
    ];
  }
  const database = await openDatabase(folder);
  try {
    const engine =
      database.record.engine === "pglite"
        ? warning(
            "database",
            "Using PGlite, which is for trying Undertone alone",
            `For real work, start a new data folder on Postgres${findPostgres() ? "." : `: ${installCommand("postgres")}`}`,
          )
        : ok("database", `Using ${describeEngine(database.record)}`);
    const { url, record } = database;
    return [engine, ...(await checkContent(url)), ...(await checkSharing(folder, url, record))];
  } finally {
    await database.release();
  }
}

export async function runChecks(folder: string): Promise<Check[]> {
  const folderCheck = checkFolder(folder);
  const database =
    folderCheck.status === "ok"
      ? await checkDatabase(folder).catch((cause: unknown) => [error("database", messageOf(cause))])
      : [];
  return [
    // bin/undertone.mjs turns an older Node away, with the fix, before any command runs.
    ok("node", process.versions.node),
    checkBuild(),
    folderCheck,
    checkDisk(folder),
    await checkFfmpeg(),
    await checkStore().catch((cause: unknown) => error("media", messageOf(cause))),
    ...database,
  ];
}

import fs from "node:fs";
import path from "node:path";
import { beforeAll, beforeEach, describe, expect, test, vi } from "vitest";
import { config } from "@/lib/platform/config";
import { db } from "@/lib/platform/database/client";
import { prepare } from "@/scripts/prepare.mjs";
import { createDatabase } from "@/testing/create-database";
import {
  addressOf,
  eventually,
  isRunning,
  launch,
  nameNoDatabase,
  newDataFolder,
  postmasterOf,
} from "@/testing/launch";
import { scratchFolder } from "@/testing/make-video";
import { withDataFolder } from "./data-folder";

beforeAll(() => prepare("cli"));

const addUser = (name: string) => db().user.create({ data: { name, email: name, passwordHash: "" } });
const userNames = async () => (await db().user.findMany({ orderBy: { id: "asc" } })).map(({ name }) => name);
const open = (data: string) => withDataFolder({ data }, async ({ record }) => record);
const modeOf = (file: string) => fs.statSync(file).mode & 0o777;

async function startWorker(data: string) {
  const worker = launch("worker", "--data", data);
  await worker.says("Working on jobs");
  return worker;
}

describe.each(["postgres", "pglite"])("on %s", (engine) => {
  beforeEach(() => nameNoDatabase(engine));

  const scratch = scratchFolder();
  // A new PGlite takes some ten seconds, so these share a folder, which each finds without users.
  const data = path.join(scratch, `données 100% 'x' ${"long".repeat(30)}`);

  test("a folder with a long, odd path keeps its work, secret and engine, and stays private", async () => {
    const secret = await withDataFolder({ data }, async () => {
      await addUser("Zoë 🎬");
      return config.secret;
    });
    expect(fs.readdirSync(path.join(data, "run"))).toEqual([]);

    vi.stubEnv("UNDERTONE_ENGINE", engine === "pglite" ? "postgres" : "pglite");
    await withDataFolder({ data }, async () => {
      expect([await userNames(), config.secret]).toEqual([["Zoë 🎬"], secret]);
      expect(config.onPglite).toBe(engine === "pglite");
      await db().user.deleteMany();
    });
    expect([path.dirname(data), data, path.join(data, "secret")].map(modeOf)).toEqual([0o700, 0o700, 0o600]);
  });

  test("commands that start at once share one database, which lasts until the last has ended", async () => {
    const workers = await Promise.all([startWorker(data), startWorker(data), startWorker(data)]);
    const keeper = addressOf(data).pid;
    await withDataFolder({ data }, async () => {
      expect(await Promise.all(workers.map((worker) => worker.stop("SIGINT")))).toEqual([0, 0, 0]);
      await addUser("last");
      expect([await userNames(), addressOf(data).pid]).toEqual([["last"], keeper]);
      await db().user.deleteMany();
    });
    await eventually(() => expect(isRunning(keeper)).toBe(false));
  });

  test("after kill -9 of a command, or of the keeper, nothing lingers and the work is there", async () => {
    const first = await startWorker(data);
    const keeper = addressOf(data).pid;
    await withDataFolder({ data }, () => addUser("before"));
    await first.stop("SIGKILL");
    await eventually(() => expect(isRunning(keeper)).toBe(false));

    const second = await startWorker(data);
    await withDataFolder({ data }, () => addUser("between"));
    const orphans = engine === "postgres" ? [postmasterOf(data)] : [];
    process.kill(addressOf(data).pid, "SIGKILL");
    expect(await second.exitCode).toBe(1);
    expect(await withDataFolder({ data }, userNames)).toEqual(["before", "between"]);
    expect(orphans.filter(isRunning)).toEqual([]);
  });
});

test("a copy of a running folder gets a database of its own and leaves the first one's alone", async () => {
  const data = newDataFolder();
  const copy = `${data}-copy`;
  await open(data);
  fs.cpSync(data, copy, { recursive: true });
  const worker = await startWorker(data);
  for (const file of ["postgres/postmaster.pid", "run/address.json"]) {
    fs.copyFileSync(path.join(data, file), path.join(copy, file));
  }
  await withDataFolder({ data: copy }, () => addUser("in the copy"));
  expect(await withDataFolder({ data }, userNames)).toEqual([]);
  expect(await worker.stop("SIGTERM")).toBe(0);
});

test("a folder never starts empty when its Postgres, or its files, have gone", async () => {
  const data = newDataFolder();
  expect(await open(data)).toMatchObject({ engine: "postgres" });
  vi.stubEnv("UNDERTONE_POSTGRES_BIN", data);
  await expect(open(data)).rejects.toThrow(/keeps its work in Postgres \d+, which was not found/);
  fs.rmSync(path.join(data, "database.json"));
  await expect(open(data)).rejects.toThrow(/keeps its work in Postgres/);
  fs.rmSync(path.join(data, "postgres"), { recursive: true });
  await expect(open(data)).rejects.toThrow(/files are missing/);
});

test("with no Postgres a new folder goes on PGlite and says why, unless Postgres was asked for", async () => {
  const data = newDataFolder();
  vi.stubEnv("UNDERTONE_POSTGRES_BIN", data);
  vi.stubEnv("UNDERTONE_ENGINE", "postgres");
  await expect(open(data)).rejects.toThrow(/No Postgres was found/);
  vi.stubEnv("UNDERTONE_ENGINE", undefined);
  expect(await open(data)).toMatchObject({
    engine: "pglite",
    reason: expect.stringContaining("No Postgres"),
  });
});

test("a folder is on DATABASE_URL or on a private database, and never moves between them", async () => {
  const own = newDataFolder();
  const team = `${own}-team`;
  await open(own);
  vi.stubEnv("DATABASE_URL", await createDatabase("template0"));
  expect(await withDataFolder({ data: team }, userNames)).toEqual([]);
  await expect(open(own)).rejects.toThrow(/DATABASE_URL is set, but/);
  vi.stubEnv("DATABASE_URL", undefined);
  await expect(open(team)).rejects.toThrow(/DATABASE_URL, which is not set/);
});

test("a wrong DATABASE_URL is named without its password", async () => {
  const url = Object.assign(new URL(await createDatabase("template0")), { password: "not-this-one" });
  const data = newDataFolder();
  vi.stubEnv("DATABASE_URL", url.href);
  await expect(open(data)).rejects.toThrow(
    /^Cannot reach the database at DATABASE_URL: password authentication failed for user "undertone"$/,
  );
});

test("a folder that another machine is using is refused", async () => {
  const data = newDataFolder();
  fs.mkdirSync(path.join(data, "run"), { recursive: true });
  fs.writeFileSync(path.join(data, "run", "address.json"), JSON.stringify({ host: "another-machine" }));
  await expect(open(data)).rejects.toThrow(/in use on another-machine/);
});

test("a file is no data folder", async () => {
  const data = newDataFolder();
  fs.writeFileSync(data, "");
  await expect(open(data)).rejects.toThrow(/as the data folder: it, .* is a file/);
});

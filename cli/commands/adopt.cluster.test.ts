import fs from "node:fs";
import path from "node:path";
import { beforeAll, expect, test, vi } from "vitest";
import { config } from "@/lib/platform/config";
import { db, disconnect } from "@/lib/platform/database/client";
import { mediaStore } from "@/lib/platform/media/store/current";
import { FolderStore } from "@/lib/platform/media/store/folder";
import { prepare } from "@/scripts/prepare.mjs";
import { setS3, useBucket } from "@/testing/bucket";
import { createDatabase } from "@/testing/create-database";
import { launch } from "@/testing/launch";
import { scratchFolder } from "@/testing/make-video";
import { giveVideo } from "@/testing/releases";
import { storedKeys } from "@/testing/store-contract";
import { newStudy } from "@/testing/study";
import { withDataFolder } from "../data-folder";
import { runChecks } from "../doctor-checks";

const home = scratchFolder();

useBucket();
beforeAll(() => prepare("cli"));

async function undertone(machine: string, ...args: string[]) {
  const { exitCode, output } = launch(...args, "--data", path.join(home, machine));
  return { code: await exitCode, said: output.stdout + output.stderr };
}

function on<T>(machine: string, work: () => Promise<T>): Promise<T> {
  return withDataFolder({ data: path.join(home, machine) }, work);
}

const start = (machine: string) => on(machine, async () => "started");

async function faultsOn(machine: string): Promise<string[]> {
  const checks = await runChecks(path.join(home, machine));
  return checks.filter(({ status }) => status === "error").map(({ name, detail }) => `${name}: ${detail}`);
}

async function useNewDatabase(): Promise<void> {
  await disconnect();
  vi.stubEnv("DATABASE_URL", await createDatabase("migrated"));
}

test("a process with another secret is refused, until that secret is adopted", async () => {
  await useNewDatabase();
  const first = config.secret;
  await start("a");
  vi.stubEnv("UNDERTONE_SECRET", undefined);
  const cause = /another secret .* run: undertone adopt secret/;
  expect(await faultsOn("b")).toEqual([expect.stringMatching(cause)]);
  expect(fs.existsSync(path.join(home, "b"))).toBe(false);
  expect(await undertone("b", "worker")).toEqual({ code: 1, said: expect.stringMatching(cause) });

  expect(await undertone("b", "adopt", "secret")).toMatchObject({ code: 0 });
  expect([await start("b"), await faultsOn("b")]).toEqual(["started", []]);
  vi.stubEnv("UNDERTONE_SECRET", first);
  await expect(start("a")).rejects.toThrow(cause);
});

test("a store is known by what is in it, whatever its address, and doctor tries it", async () => {
  await useNewDatabase();
  await start("c");
  setS3({ ENDPOINT: process.env.UNDERTONE_S3_ENDPOINT!.replace("127.0.0.1", "localhost") });
  expect([await start("d"), await faultsOn("d")]).toEqual(["started", []]);
  setS3({ PREFIX: "mistyped" });
  await expect(start("d")).rejects.toThrow(
    /in the bucket clips\/tests\/.* set to use the bucket clips\/mistyped/,
  );
  setS3({ BUCKET: "elsewhere" });
  expect(await faultsOn("d")).toContainEqual(expect.stringMatching(/^media: .*no such bucket/));
});

test("media move from a folder to a bucket once they are all there, and from there through a backup", async () => {
  await useNewDatabase();
  const bucket = Object.entries(process.env).filter(([name]) => name.startsWith("UNDERTONE_S3_"));
  for (const [name] of bucket) vi.stubEnv(name, undefined);
  await on("e", async () => {
    await giveVideo((await newStudy()).itemIds[0]);
    await db().media.deleteMany({ where: { playedFor: { none: {} } } });
  });
  await expect(start("f")).rejects.toThrow(/in the data folder \S+e, but .* the data folder \S+f\./);

  for (const [name, value] of bucket) vi.stubEnv(name, value);
  await expect(start("e")).rejects.toThrow("undertone adopt store");
  expect(await undertone("e", "adopt", "store")).toEqual({
    code: 1,
    said: expect.stringContaining("lacks 1 file"),
  });
  const folder = new FolderStore(path.join(home, "e", "media"));
  for await (const { key } of folder.list()) await mediaStore().write(key, folder.read(key));
  expect(await undertone("e", "adopt", "store")).toMatchObject({ code: 0 });
  expect(await start("f")).toBe("started");

  const [keys, backup] = [await storedKeys(), path.join(home, "backup.tar")];
  expect(await undertone("f", "backup", backup)).toMatchObject({ code: 0 });
  await useNewDatabase();
  setS3({ PREFIX: "tried-first" });
  await start("g");
  setS3({ PREFIX: "restored" });
  expect(await undertone("g", "restore", backup)).toMatchObject({ code: 0 });
  expect([await start("g"), await storedKeys()]).toEqual(["started", keys]);
});

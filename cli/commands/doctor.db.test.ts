import fs from "node:fs";
import { expect, test, vi } from "vitest";
import { withConnection } from "@/lib/platform/database/connection";
import { createDatabase } from "@/testing/create-database";
import { launch, newDataFolder } from "@/testing/launch";

async function doctor(data: string) {
  const command = launch("doctor", "--json", "--data", data);
  return { exitCode: await command.exitCode, ...JSON.parse(command.output.stdout) };
}

test("doctor names the fix for a missing ffmpeg, and makes no data folder", async () => {
  const data = newDataFolder();
  await doctor(data);
  vi.stubEnv("PATH", data);
  const { exitCode, checks } = await doctor(data);
  expect(checks).toContainEqual(
    expect.objectContaining({
      name: "ffmpeg",
      status: "warning",
      fix: expect.stringMatching(/install.* ffmpeg/),
    }),
  );
  expect([exitCode, fs.existsSync(data)]).toEqual([0, false]);
});

test("doctor fails on a database that this version cannot use", async () => {
  const url = await createDatabase("migrated");
  await withConnection(url, (client) =>
    client.query("UPDATE _prisma_migrations SET migration_name = '9999_later'"),
  );
  const data = newDataFolder();
  vi.stubEnv("DATABASE_URL", url);
  const { exitCode, ok, checks } = await doctor(data);
  expect([exitCode, ok]).toEqual([1, false]);
  expect(checks).toContainEqual({
    name: "migrations",
    status: "error",
    detail: expect.stringContaining("9999_later"),
  });
});

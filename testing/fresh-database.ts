import { randomBytes } from "node:crypto";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { afterAll } from "vitest";
import { createDatabase } from "./create-database";

const dataFolder = fs.mkdtempSync(path.join(os.tmpdir(), "undertone-data-"));
fs.mkdirSync(path.join(dataFolder, "media"));

Object.assign(process.env, {
  DATABASE_URL: await createDatabase("migrated"),
  UNDERTONE_DATA: dataFolder,
  UNDERTONE_ENGINE: "postgres",
  UNDERTONE_PROGRAM: path.dirname(import.meta.dirname),
  UNDERTONE_SECRET: randomBytes(32).toString("hex"),
});

afterAll(async () => {
  // Imported late, so that a test file's own mocks are in place first.
  const { closeQueue } = await import("@/lib/platform/jobs/queue");
  const { disconnect } = await import("@/lib/platform/database/client");
  await closeQueue();
  await disconnect();
  fs.rmSync(dataFolder, { recursive: true, force: true });
});

import { randomBytes } from "node:crypto";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import type { TestProject } from "vitest/node";
import { withConnection } from "@/lib/platform/database/connection";
import { migrate } from "@/lib/platform/database/migrate";
import { createCluster, startPostgres } from "@/lib/platform/database/private/postgres";
import { findPostgres } from "@/lib/platform/programs.mjs";
import { installCommand } from "@/lib/platform/system-packages.mjs";

declare module "vitest" {
  interface ProvidedContext {
    /** The test server. Its database `migrated` is the template for each test file's own. */
    postgresUrl: string;
  }
}

const NOT_DURABLE = ["fsync=off", "synchronous_commit=off", "full_page_writes=off"];

export default async function setup(project: TestProject): Promise<() => Promise<void>> {
  const install = findPostgres();
  if (!install) throw new Error(`Database tests need Postgres. Run: ${installCommand("postgres")}`);
  const home = fs.mkdtempSync(path.join(os.tmpdir(), "undertone-postgres-"));
  const cluster = {
    install,
    folder: path.join(home, "cluster"),
    logFile: path.join(home, "postgres.log"),
    password: randomBytes(16).toString("hex"),
  };
  await createCluster(cluster);
  const server = await startPostgres(cluster, [...NOT_DURABLE, "max_connections=300"]);

  async function teardown(): Promise<void> {
    await server.stop();
    fs.rmSync(home, { recursive: true, force: true });
  }

  try {
    await withConnection(server.url, (client) => client.query("CREATE DATABASE migrated"));
    await migrate(Object.assign(new URL(server.url), { pathname: "/migrated" }).href);
  } catch (error) {
    await teardown();
    throw error;
  }
  project.provide("postgresUrl", server.url);
  return teardown;
}

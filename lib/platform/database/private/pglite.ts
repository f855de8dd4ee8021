import fs from "node:fs";
import path from "node:path";
import { PGlite } from "@electric-sql/pglite";
import { ExpectedError, messageOf } from "@/lib/platform/errors";
import { servePglite } from "./pglite-server";
import type { RunningDatabase } from "./running-database";

/** The folder appears whole or not at all. */
export async function createPglite(folder: string): Promise<void> {
  const unfinished = `${folder}.new`;
  fs.rmSync(unfinished, { recursive: true, force: true });
  fs.mkdirSync(unfinished, { mode: 0o700 });
  await (await PGlite.create(unfinished)).close();
  fs.renameSync(unfinished, folder);
}

/** The caller holds the folder's lock: PGlite has none, and two processes would corrupt it. */
export async function startPglite(folder: string, socketFolder: string): Promise<RunningDatabase> {
  const pglite = await PGlite.create(folder).catch((error: unknown) => {
    throw new ExpectedError("unavailable", `PGlite cannot open ${folder}: ${messageOf(error)}`);
  });
  // As on the private Postgres; PGlite would take this machine's zone.
  await pglite.exec("SET TIME ZONE 'UTC'");
  const socket = path.join(socketFolder, ".s.PGSQL.5432");
  fs.rmSync(socket, { force: true });
  const server = await servePglite(pglite, socket);
  return {
    url: `postgresql://postgres@localhost:5432/postgres?sslmode=disable&host=${encodeURIComponent(socketFolder)}`,
    failed: server.failed,
    async stop() {
      await server.close();
      await pglite.close();
    },
  };
}

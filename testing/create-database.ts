import { randomBytes } from "node:crypto";
import { inject } from "vitest";
import { withConnection } from "@/lib/platform/database/connection";

/** The address of a new database on the test server: with every migration applied, or with none. */
export async function createDatabase(template: "migrated" | "template0"): Promise<string> {
  const server = inject("postgresUrl");
  const name = `test_${randomBytes(8).toString("hex")}`;
  await withConnection(server, (client) => client.query(`CREATE DATABASE ${name} TEMPLATE ${template}`));
  return Object.assign(new URL(server), { pathname: `/${name}` }).href;
}

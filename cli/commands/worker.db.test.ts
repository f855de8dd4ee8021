import { once } from "node:events";
import net from "node:net";
import { beforeAll, expect, inject, test, vi } from "vitest";
import { withConnection } from "@/lib/platform/database/connection";
import { prepare } from "@/scripts/prepare.mjs";
import { createDatabase } from "@/testing/create-database";
import { eventually, launch, newDataFolder } from "@/testing/launch";

beforeAll(() => prepare("cli"));

test("a worker's health port follows the database, and one that is taken is named", async () => {
  const data = newDataFolder();
  const url = await createDatabase("migrated");
  vi.stubEnv("DATABASE_URL", url);
  const squatter = net.createServer().listen(0, "127.0.0.1");
  await once(squatter, "listening");
  const { port } = squatter.address() as net.AddressInfo;
  const start = () => launch("worker", "--data", data, "--health-port", String(port));

  const refused = start();
  expect(await refused.exitCode).toBe(1);
  expect(refused.output.stderr).toContain(`--health-port ${port} cannot be used`);
  await once(squatter.close(), "close");

  await start().says("Working on jobs");
  const health = async () => (await fetch(`http://127.0.0.1:${port}/api/health`)).status;
  expect(await health()).toBe(200);

  const name = new URL(url).pathname.slice(1);
  await withConnection(inject("postgresUrl"), async (server) => {
    await server.query(`ALTER DATABASE ${name} ALLOW_CONNECTIONS false`);
    await server.query("SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE datname = $1", [name]);
    expect(await health()).toBe(503);
    await server.query(`ALTER DATABASE ${name} ALLOW_CONNECTIONS true`);
  });
  await eventually(async () => expect(await health()).toBe(200));
});

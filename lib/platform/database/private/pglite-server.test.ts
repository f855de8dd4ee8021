import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { PGlite } from "@electric-sql/pglite";
import { afterAll, beforeAll, expect, test } from "vitest";
import { withConnection } from "../connection";
import { migrate, readMigrations } from "../migrate";
import { servePglite } from "./pglite-server";

const folder = fs.mkdtempSync(path.join(os.tmpdir(), "undertone-"));
const url = `postgresql://postgres@localhost:5432/postgres?sslmode=disable&host=${folder}`;
let pglite: PGlite;
let server: Awaited<ReturnType<typeof servePglite>>;

beforeAll(async () => {
  pglite = await PGlite.create();
  await pglite.exec("CREATE TABLE notes (n INT PRIMARY KEY)");
  server = await servePglite(pglite, path.join(folder, ".s.PGSQL.5432"));
}, 120_000);

afterAll(async () => {
  await server.close();
  await pglite.close();
  fs.rmSync(folder, { recursive: true });
});

test("each connection's parameters reach its own statement, however large they are", async () => {
  const talk = (name: string, size: number) =>
    withConnection(url, async (client) => {
      for (let round = 0; round < 20; round++) {
        const sql = `SELECT '${name}' AS name, length($1::text) AS size`;
        expect((await client.query(sql, ["é".repeat(size)])).rows).toEqual([{ name, size }]);
      }
    });
  await Promise.all([talk("large", 300_000), talk("small", 3), talk("middling", 40_000)]);
});

test("a failed statement or transaction leaves the other connections alone", async () => {
  const failing = withConnection(url, async (client) => {
    for (let round = 0; round < 20; round++) {
      await expect(client.query("SELECT 1 / $1::int", [0])).rejects.toThrow("division by zero");
      await client.query("BEGIN");
      await expect(client.query("SELECT 1 / $1::int", [0])).rejects.toThrow("division by zero");
      await client.query("ROLLBACK");
    }
  });
  const working = withConnection(url, async (client) => {
    for (let n = 0; n < 60; n++)
      expect((await client.query("SELECT $1::int AS n", [n])).rows).toEqual([{ n }]);
  });
  await Promise.all([failing, working]);
});

test("a connection that leaves in a transaction has it rolled back", async () => {
  await withConnection(url, (client) => client.query("BEGIN; INSERT INTO notes VALUES (1)"));
  expect((await withConnection(url, (client) => client.query("SELECT * FROM notes"))).rows).toEqual([]);
});

test("several starts at once apply each migration once", async () => {
  const applied = await Promise.all([1, 2, 3].map(() => migrate(url)));
  expect(applied.flat().sort()).toEqual(readMigrations().map(({ name }) => name));
});

import { createHash } from "node:crypto";
import { expect, test } from "vitest";
import { createDatabase } from "@/testing/create-database";
import { config } from "../config";
import { withConnection } from "./connection";
import { migrate, readMigrations } from "./migrate";

const first = { name: "0001_first", sql: "CREATE TABLE one (note TEXT DEFAULT 'a;b');\n" };
const second = { name: "0002_second", sql: "CREATE TABLE two (n INT);\n" };

async function rows(url: string, sql: string) {
  return (await withConnection(url, (client) => client.query(sql))).rows;
}

test("only missing migrations are applied, each recorded with its SHA-256", async () => {
  const url = await createDatabase("template0");
  expect(await migrate(url, [first])).toEqual([first.name]);
  expect(await migrate(url, [first, second])).toEqual([second.name]);
  expect(await migrate(url, [first, second])).toEqual([]);
  expect(await rows(url, "SELECT migration_name, checksum FROM _prisma_migrations ORDER BY 1")).toEqual(
    [first, second].map(({ name, sql }) => ({
      migration_name: name,
      checksum: createHash("sha256").update(sql).digest("hex"),
    })),
  );
});

test("several starts at once apply each migration once", async () => {
  const url = await createDatabase("template0");
  const applied = await Promise.all([1, 2, 3, 4].map(() => migrate(url)));
  expect(applied.flat().sort()).toEqual(readMigrations().map(({ name }) => name));
});

test("a failing migration is named and leaves nothing behind", async () => {
  const url = await createDatabase("template0");
  const broken = { ...second, sql: `${second.sql} SELECT missing FROM one;` };
  await expect(migrate(url, [first, broken])).rejects.toThrow(/0002_second failed.*"missing"/);
  expect(await migrate(url, [first, second])).toEqual([second.name]);
});

test("a database newer than the program is refused", async () => {
  const url = await createDatabase("template0");
  await migrate(url, [first, second]);
  await expect(migrate(url, [first])).rejects.toThrow(/0002_second.*newer version/);
});

test("an edited migration is refused, but changed line endings are no edit", async () => {
  const url = await createDatabase("template0");
  await migrate(url, [first]);
  await expect(migrate(url, [{ ...first, sql: second.sql }])).rejects.toThrow(/0001_first.*was edited/);
  expect(await migrate(url, [{ ...first, sql: first.sql.replace("\n", "\r\n") }])).toEqual([]);
});

test("pairs sort by bytes, whatever the server's locale", async () => {
  const sql = `SELECT collation_name FROM information_schema.columns
               WHERE table_name = 'QaPair' AND column_name = 'sortKey'`;
  expect(await rows(config.databaseUrl, sql)).toEqual([{ collation_name: "C" }]);
});

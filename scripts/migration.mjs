// Writes and checks migrations with Prisma's schema engine as WebAssembly, so nothing is downloaded.
import fs from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { bindMigrationAwareSqlAdapterFactory } from "@prisma/driver-adapter-utils";
import * as bindings from "@prisma/schema-engine-wasm/schema_engine_bg";

const USAGE = `Usage: npm run migration -- NAME      write a migration for the changes to prisma/schema/
       npm run migration -- --redo    fold them into the newest migration, while it is unreleased
       npm run migration -- --check   fail if the schema has changes that no migration holds`;
const PRISMA = fileURLToPath(new URL("../prisma", import.meta.url));
const MIGRATIONS = path.join(PRISMA, "migrations");
/** The schema as a migration leaves it, which the next one starts from. */
const SNAPSHOT = "schema.snapshot";
const BY_HAND = "-- Written by hand";

/** @param {string} schema @returns {Promise<import("@prisma/schema-engine-wasm").SchemaEngine>} */
async function openEngine(schema) {
  const wasm = new URL("schema_engine_bg.wasm", import.meta.resolve("@prisma/schema-engine-wasm"));
  const { instance } = await WebAssembly.instantiate(fs.readFileSync(wasm), {
    "./schema_engine_bg.js": /** @type {WebAssembly.ModuleImports} */ (/** @type {unknown} */ (bindings)),
  });
  const glue = /** @type {{ __wbg_set_wasm(exports: object): void }} */ (/** @type {unknown} */ (bindings));
  glue.__wbg_set_wasm(instance.exports);
  /** @type {() => void} */ (instance.exports.__wbindgen_start)();

  // The engine wants a connection, but comparing two schemas needs no answer from it.
  const unused = () => Promise.reject(new Error("The schema engine asked for a database."));
  const identity = { provider: /** @type {const} */ ("postgres"), adapterName: "none" };
  const connect = () =>
    Promise.resolve({
      ...identity,
      queryRaw: () => Promise.resolve({ columnNames: [], columnTypes: [], rows: [] }),
      executeRaw: () => Promise.resolve(0),
      executeScript: () => Promise.resolve(),
      startTransaction: unused,
      dispose: () => Promise.resolve(),
    });
  const adapter = bindMigrationAwareSqlAdapterFactory({ ...identity, connect, connectToShadowDb: connect });
  return bindings.SchemaEngine.new({ datamodels: [["schema.prisma", schema]] }, () => undefined, adapter);
}

/** @param {string} content @returns {import("@prisma/schema-engine-wasm").DiffTarget} */
function datamodel(content) {
  return { tag: "schemaDatamodel", files: [{ path: "schema.prisma", content }] };
}

/** @param {string} migration @param {string} file @returns {string} */
function read(migration, file) {
  return fs.readFileSync(path.join(MIGRATIONS, migration, file), "utf8");
}

/**
 * The SQL from the end of a migration to the schema; empty where they agree.
 * @param {string | undefined} migration @param {string} schema @returns {Promise<string>}
 */
async function changesSince(migration, schema) {
  const engine = await openEngine(schema);
  const { exitCode, stdout } = await engine.diff({
    from: migration ? datamodel(read(migration, SNAPSHOT)) : { tag: "empty" },
    to: datamodel(schema),
    script: true,
    exitCode: true,
    filters: { externalTables: [], externalEnums: [] },
  });
  return exitCode === 0 ? "" : `${(stdout ?? "").trim()}\n`;
}

/** @param {string} migration @param {string} sql @param {string} schema */
function write(migration, sql, schema) {
  const folder = path.join(MIGRATIONS, migration);
  fs.mkdirSync(folder, { recursive: true });
  fs.writeFileSync(path.join(folder, "migration.sql"), sql);
  fs.writeFileSync(path.join(folder, SNAPSHOT), schema);
  console.log(`Wrote prisma/migrations/${migration}/migration.sql`);
}

/** @returns {string} */
function readSchema() {
  const folder = path.join(PRISMA, "schema");
  const files = fs.readdirSync(folder).filter((name) => name.endsWith(".prisma"));
  return files
    .sort()
    .map((name) => fs.readFileSync(path.join(folder, name), "utf8"))
    .join("\n");
}

/** @param {string} request @returns {Promise<number>} The exit code. */
async function main(request) {
  const schema = readSchema();
  const migrations = fs
    .readdirSync(MIGRATIONS)
    .filter((name) => /^\d+_/.test(name))
    .sort();
  const newest = migrations.at(-1);

  if (request === "--check") {
    const sql = await changesSince(newest, schema);
    if (!sql) return 0;
    console.error(`No migration holds these changes to prisma/schema/:\n\n${sql}`);
    console.error("Run: npm run migration -- NAME");
    return 1;
  }
  if (request === "--redo" && newest) {
    const old = read(newest, "migration.sql");
    const byHand = old.includes(BY_HAND) ? `\n${old.slice(old.indexOf(BY_HAND))}` : "";
    write(newest, (await changesSince(migrations.at(-2), schema)) + byHand, schema);
    return 0;
  }
  if (!/^[a-z0-9][a-z0-9_-]*$/.test(request)) {
    console.error(`${USAGE}\nA name is made of a-z, 0-9, _ and -.`);
    return 2;
  }
  const sql = await changesSince(newest, schema);
  if (!sql) console.error("The schema has no changes, so the migration is empty, for SQL of your own.");
  const number = String(Number.parseInt(newest ?? "0", 10) + 1).padStart(4, "0");
  write(`${number}_${request}`, sql || `${BY_HAND}\n`, schema);
  return 0;
}

try {
  process.exitCode = await main(process.argv.slice(2).join(" "));
} catch (error) {
  console.error(error instanceof Error ? error.message : error);
  process.exitCode = 1;
}

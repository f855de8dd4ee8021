// `npm run bench`: docs/performance.md has the method.
import os from "node:os";
import { parseArgs } from "node:util";
import { Server } from "@/e2e/server";
import { measureBrowser } from "./browser";
import { measureImport } from "./import";

const PARTS = { browser: measureBrowser, import: measureImport };

const { values: options, positionals: named } = parseArgs({
  options: { json: { type: "boolean" } },
  allowPositionals: true,
});
const note = (text: string): void => void process.stderr.write(`${text}\n`);

const unknown = named.find((name) => !Object.hasOwn(PARTS, name));
if (unknown) throw new Error(`"${unknown}" is not one of ${Object.keys(PARTS).join(", ")}.`);

const figures: Record<string, object> = {};
const machine = {
  cpu: os.cpus()[0]?.model,
  cores: os.availableParallelism(),
  node: process.version,
  chromium: "",
};
for (const [name, measure] of Object.entries(PARTS)) {
  if (named.length > 0 && !named.includes(name)) continue;
  const server = new Server("postgres");
  try {
    note("Starting the production server on an empty data folder ...");
    await server.start();
    const { chromium, ...measured } = await measure(server, note);
    figures[name] = measured;
    machine.chromium = chromium;
  } finally {
    await server.remove();
  }
}
if (options.json) console.log(JSON.stringify({ ...figures, machine }));
else for (const part of [...Object.values(figures), machine]) console.table(part);

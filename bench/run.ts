// `npm run bench`: docs/performance.md has the method.
import os from "node:os";
import { parseArgs } from "node:util";
import { Server } from "@/e2e/server";
import { measureBootstrap } from "./bootstrap";
import { measureBrowser } from "./browser";
import { measureImport } from "./import";

const PARTS = { browser: measureBrowser, import: measureImport };
const NAMES = [...Object.keys(PARTS), "bootstrap"];

const { values: options, positionals: named } = parseArgs({
  options: { json: { type: "boolean" } },
  allowPositionals: true,
});
const note = (text: string): void => void process.stderr.write(`${text}\n`);

const unknown = named.find((name) => !NAMES.includes(name));
if (unknown) throw new Error(`"${unknown}" is not one of ${NAMES.join(", ")}.`);

const isAsked = (name: string): boolean => named.length === 0 || named.includes(name);
const figures: Record<string, object> = {};
const machine = {
  cpu: os.cpus()[0]?.model,
  cores: os.availableParallelism(),
  node: process.version,
  chromium: "",
};
for (const [name, measure] of Object.entries(PARTS)) {
  if (!isAsked(name)) continue;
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
if (isAsked("bootstrap")) figures.bootstrap = await measureBootstrap();
if (options.json) console.log(JSON.stringify({ ...figures, machine }));
else for (const part of [...Object.values(figures), machine]) console.table(part);

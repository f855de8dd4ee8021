// `npm run bench`: docs/performance.md has the method.
import os from "node:os";
import { parseArgs } from "node:util";
import { Server } from "@/e2e/server";
import { measureBootstrap } from "./bootstrap";
import { measureBrowser } from "./browser";
import { measureImport } from "./import";
import { measureScale, parseSizes, printScale } from "./scale/measure";

const PARTS = { browser: measureBrowser, import: measureImport };
const NAMES = [...Object.keys(PARTS), "bootstrap", "scale"];

const { values: options, positionals: named } = parseArgs({
  options: { json: { type: "boolean" }, sizes: { type: "string", default: "646,6460" } },
  allowPositionals: true,
});
const note = (text: string): void => void process.stderr.write(`${text}\n`);

const unknown = named.find((name) => !NAMES.includes(name));
if (unknown) throw new Error(`"${unknown}" is not one of ${NAMES.join(", ")}.`);

const sizes = parseSizes(options.sizes);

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
const scale = isAsked("scale") ? await measureScale(sizes, note) : undefined;
if (options.json) console.log(JSON.stringify({ ...figures, ...scale, machine }));
else {
  if (scale) printScale(scale);
  for (const part of [...Object.values(figures), machine]) console.table(part);
}

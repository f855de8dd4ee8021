// `npm run bench`: docs/performance.md has the method.
import os from "node:os";
import { parseArgs } from "node:util";
import { Server } from "@/e2e/server";
import { measureBrowser } from "./browser";

const { values: options } = parseArgs({ options: { json: { type: "boolean" } } });
const note = (text: string): void => void process.stderr.write(`${text}\n`);

const server = new Server("postgres");
try {
  note("Starting the production server on an empty data folder ...");
  await server.start();
  const { chromium, ...browser } = await measureBrowser(server, note);
  const machine = {
    cpu: os.cpus()[0]?.model,
    cores: os.availableParallelism(),
    node: process.version,
    chromium,
  };
  if (options.json) console.log(JSON.stringify({ browser, machine }));
  else console.table({ ...browser, ...machine });
} finally {
  await server.remove();
}

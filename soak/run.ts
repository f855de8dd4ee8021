// `npm run soak`: docs/faults.md has the method.
import fs from "node:fs";
import path from "node:path";
import { Server } from "@/e2e/server";
import { readOptions } from "./options";
import { startProvider } from "./provider";
import { problemsIn, summaryOf } from "./report";
import { soak } from "./soak";

const options = readOptions();
const note = (text: string): void => void process.stderr.write(`${text}\n`);

const server = new Server("postgres");
const provider = await startProvider();
let isSound = false;
for (const signal of ["SIGINT", "SIGTERM"]) {
  process.once(signal, () => void server.remove().finally(() => process.exit(1)));
}
try {
  note(`Starting the production server on an empty data folder, with seed ${options.seed} ...`);
  await server.start();
  const result = await soak(server, provider, options, note);
  const problems = problemsIn(result);
  for (const problem of problems) note(problem);
  console.log(JSON.stringify(summaryOf(result, options)));
  isSound = problems.length === 0;
} finally {
  await provider.close();
  if (isSound) await server.remove();
  else {
    await server.stop();
    fs.writeFileSync(path.join(server.home, "server.log"), server.output);
    note(`The data folder and the server's log are kept in ${server.home}.`);
    process.exitCode = 1;
  }
}

// `npm run bench`: gets what the benchmark needs, as `npm test` does, and runs it on the production build.
import { prepare } from "./prepare.mjs";
import { fail, run, tool } from "./run.mjs";
import { forgetOwnSettings, requireTools } from "./test-tools.mjs";

forgetOwnSettings();
await requireTools(["postgres", "chromium"]).catch(fail);
await prepare("cli", "site").catch(fail);
const { ok } = await run(tool("tsx", "bench/run.ts", ...process.argv.slice(2)), { stdio: "inherit" });
process.exitCode = ok ? 0 : 1;

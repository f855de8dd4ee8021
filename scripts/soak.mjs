// `npm run soak`: gets what the soak needs, as `npm test` does, and runs it on the production build.
import { prepare } from "./prepare.mjs";
import { fail, run, tool } from "./run.mjs";
import { forgetOwnSettings, requireTools } from "./test-tools.mjs";

forgetOwnSettings();
await requireTools(["postgres", "ffmpeg"]).catch(fail);
await prepare("cli", "site").catch(fail);
const { ok } = await run(tool("tsx", "soak/run.ts", ...process.argv.slice(2)), { stdio: "inherit" });
process.exitCode = ok ? 0 : 1;

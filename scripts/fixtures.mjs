// `npm run fixtures`: writes what later versions are held to, for the version in package.json.
import { prepare } from "./prepare.mjs";
import { fail, run, tool } from "./run.mjs";
import { forgetOwnSettings, requireTools } from "./test-tools.mjs";

forgetOwnSettings();
await requireTools(["postgres", "ffmpeg"]).catch(fail);
await prepare("cli").catch(fail);
const command = tool("vitest", "run", "--config=testing/compatibility/vitest.config.ts");
process.exitCode = (await run(command, { stdio: "inherit" })).ok ? 0 : 1;

// `npm run check-install`: installs the last commit in empty folders, as users would, and runs each copy.
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { prepare } from "./prepare.mjs";
import { fail, ROOT, run, tool } from "./run.mjs";
import { findChromium, forgetOwnSettings, requireTools } from "./test-tools.mjs";

/** @param {string} cwd @param {string[]} command @param {Record<string, string | undefined>} [env] */
async function must(cwd, command, env) {
  console.error(`$ ${command.join(" ")}`);
  const { ok, output } = await run(command, { cwd, env });
  if (!ok) throw new Error(`That failed:\n\n${output.trim()}`);
  return output;
}

/** Each makes, in a scratch folder, what `npm install` is given. @type {Record<string, (scratch: string) => Promise<string>>} */
const SOURCES = {
  async pack(scratch) {
    const clone = path.join(scratch, "clone");
    await must(scratch, ["git", "clone", ROOT, clone]);
    await must(clone, ["npm", "pack", "--pack-destination", scratch]);
    // The copy must not lean on the folder that it was built in.
    fs.rmSync(clone, { recursive: true });
    return path.join(scratch, String(fs.readdirSync(scratch).find((name) => name.endsWith(".tgz"))));
  },
  git: () => Promise.resolve(`git+${pathToFileURL(ROOT).href}`),
};

/** With no folder named, work goes under the home folder, and PGlite runs from the package's own files. @param {string} folder @param {string} bin */
async function checkCommands(folder, bin) {
  const env = { HOME: folder, XDG_DATA_HOME: "", UNDERTONE_ENGINE: "pglite" };
  for (const protocol of ["appraisal", "expression"]) {
    const sample = path.join("node_modules", "undertone", "samples", protocol);
    await must(folder, [bin, "import", sample, "--project", protocol, "--protocol", protocol], env);
    await must(folder, [bin, "export", "--project", protocol, "--out", protocol], env);
  }
  await must(folder, [bin, "doctor"], env);
  const made = ["appraisal/first_person", "expression/ratings.jsonl", ".local/share/undertone/database.json"];
  const missing = made.filter((name) => !fs.existsSync(path.join(folder, name)));
  if (missing.length > 0) throw new Error(`The installed copy did not write ${missing.join(", ")}.`);
}

/** @param {string} name @param {(scratch: string) => Promise<string>} sourceIn */
async function check(name, sourceIn) {
  const scratch = fs.mkdtempSync(path.join(os.tmpdir(), "undertone-install-"));
  try {
    const source = await sourceIn(scratch);
    const folder = path.join(scratch, "empty");
    fs.mkdirSync(folder);
    await must(folder, ["npm", "install", "--prefix", folder, "--no-audit", "--no-fund", source]);
    const bin = path.join(folder, "node_modules", ".bin", "undertone");
    await checkCommands(folder, bin);
    const env = { UNDERTONE_TESTED_BIN: bin, UNDERTONE_CHROMIUM: findChromium() };
    await must(ROOT, tool("playwright", "test", "--project=postgres", "--grep=@sample"), env);
    console.log(`ok  ${name}: it serves the sample and exports from it`);
  } finally {
    fs.rmSync(scratch, { recursive: true, force: true, maxRetries: 20 });
  }
}

/** @param {string[]} names */
async function main(names) {
  forgetOwnSettings();
  // `npm run` passes its own settings on, and a user's npm would not have them.
  for (const name of Object.keys(process.env)) {
    if (/^npm_(package|lifecycle)_|^npm_config_(local_prefix|include)$/.test(name))
      Reflect.deleteProperty(process.env, name);
  }
  await requireTools(["postgres", "ffmpeg", "chromium"]);
  await prepare();
  for (const [name, sourceIn] of Object.entries(SOURCES)) {
    if (names.length === 0 || names.includes(name)) await check(name, sourceIn);
  }
}

const named = process.argv.slice(2);
if (named.every((name) => name in SOURCES)) {
  await main(named).catch(fail);
} else {
  console.error("Usage: npm run check-install [-- pack | git]");
  process.exitCode = 2;
}

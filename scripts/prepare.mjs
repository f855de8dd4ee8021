// Installs and builds what a checkout lacks. Notes go to standard error, which leaves a command its output.
import path from "node:path";
import { withBuildLock } from "./build-lock.mjs";
import { isFresh, packagesAreInstalled, rebuild } from "./freshness.mjs";
import { useRealPackageNames } from "./package-names.mjs";
import { ROOT, run, tool } from "./run.mjs";
import { requireSupportedSystem } from "./supported-system.mjs";

/** @typedef {import("./freshness.mjs").Product} Product */

/** @param {string} what @param {string[]} command @param {Record<string, string>} [env] */
async function runQuietly(what, command, env) {
  const { ok, output } = await run(command, { env });
  if (!ok) throw new Error(`${what} failed:\n\n${output.trim()}`);
}

async function installPackages() {
  console.error("Installing packages ...");
  const flags = ["--include=dev", "--include=optional", "--ignore-scripts", "--no-audit", "--no-fund"];
  await runQuietly("Installing packages", ["npm", "ci", ...flags]);
}

/** @type {Record<Product, () => Promise<void>>} */
const BUILDERS = {
  client: () =>
    runQuietly("Generating the database client", tool("prisma", "generate", "--schema=prisma/schema"), {
      // Any existing file stops Prisma from downloading an engine that `generate` never runs.
      PRISMA_SCHEMA_ENGINE_BINARY: process.execPath,
      CHECKPOINT_DISABLE: "1",
    }),
  cli: async () => (await import("./bundle.mjs")).bundleCli(ROOT),
  site: async () => {
    console.error("Building the site ...");
    await runQuietly("Building the site", tool("next", "build"), { NODE_ENV: "production" });
    useRealPackageNames(ROOT);
  },
};

/** Brings the packages, the database client and these products up to date. @param {Product[]} products */
export async function prepare(...products) {
  requireSupportedSystem();
  const wanted = /** @type {Product[]} */ (["client", ...products]);
  if (packagesAreInstalled(ROOT) && wanted.every((product) => isFresh(ROOT, product))) return;
  const onWait = () => console.error("Waiting for another command to finish building ...");
  await withBuildLock(path.join(ROOT, "dist", "building"), onWait, async () => {
    if (!packagesAreInstalled(ROOT)) await installPackages();
    for (const product of wanted) {
      if (!isFresh(ROOT, product)) await rebuild(ROOT, product, BUILDERS[product]);
    }
  });
}

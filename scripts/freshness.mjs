// Tells what must be installed or built. On Node alone, because it runs before any package is there.
import { createHash } from "node:crypto";
import fs from "node:fs";
import path from "node:path";

const GENERATED = "lib/platform/database/generated";
const SHARED = ["lib", "prisma/schema", "package-lock.json", "tsconfig.json"];
const NO_SOURCE = /\.test\.[jt]sx?$|\.md$|^\.|~$/;

/** Each product keeps the hash of its sources inside itself, so deleting it makes it stale too. */
const PRODUCTS = {
  client: { folder: GENERATED, sources: ["prisma/schema", "package-lock.json"] },
  cli: { folder: "dist", sources: [...SHARED, "cli", "scripts", "package.json"] },
  site: {
    folder: ".next",
    sources: [
      ...SHARED,
      "app",
      "components",
      "public",
      "next.config.mjs",
      "instrumentation-client.ts",
      "postcss.config.mjs",
    ],
  },
};

/** @typedef {keyof typeof PRODUCTS} Product */

/** @param {string} root @param {string} name @returns {string[]} */
function filesIn(root, name) {
  if (name === GENERATED || NO_SOURCE.test(path.basename(name))) return [];
  const stats = fs.statSync(path.join(root, name), { throwIfNoEntry: false });
  if (!stats) return [];
  if (!stats.isDirectory()) return [name];
  return fs
    .readdirSync(path.join(root, name))
    .sort()
    .flatMap((entry) => filesIn(root, `${name}/${entry}`));
}

/** @param {string} root @param {Product} product @returns {string} */
function sourceHash(root, product) {
  const hash = createHash("sha256");
  for (const name of PRODUCTS[product].sources.flatMap((source) => filesIn(root, source))) {
    const content = fs.readFileSync(path.join(root, name));
    hash.update(`${name}\0${content.length}\0`).update(content);
  }
  return hash.digest("hex");
}

/** @param {string} root @param {Product} product @returns {string} */
function stampFile(root, product) {
  return path.join(root, PRODUCTS[product].folder, ".source-hash");
}

/** @param {string} root @param {Product} product @returns {boolean} */
export function isFresh(root, product) {
  const stamp = stampFile(root, product);
  return fs.existsSync(stamp) && fs.readFileSync(stamp, "utf8") === sourceHash(root, product);
}

/**
 * Builds a product. One that fails, or whose sources change meanwhile, stays stale.
 * @param {string} root @param {Product} product @param {() => Promise<void>} build
 */
export async function rebuild(root, product, build) {
  const hash = sourceHash(root, product);
  fs.rmSync(stampFile(root, product), { force: true });
  await build();
  fs.writeFileSync(stampFile(root, product), hash);
}

/** @param {string} file @returns {Record<string, { version?: string, optional?: boolean } | undefined>} */
function packagesIn(file) {
  /** @type {unknown} */
  const lock = JSON.parse(fs.readFileSync(file, "utf8"));
  return /** @type {{ packages: ReturnType<typeof packagesIn> }} */ (lock).packages;
}

/**
 * By npm's own record, which it writes last, so that an install by hand counts and a broken-off one does not.
 * @param {string} root @returns {boolean}
 */
export function packagesAreInstalled(root) {
  const record = path.join(root, "node_modules", ".package-lock.json");
  if (!fs.existsSync(record)) return false;
  const installed = packagesIn(record);
  return Object.entries(packagesIn(path.join(root, "package-lock.json"))).every(([name, wanted]) => {
    const found = installed[name];
    return found ? found.version === wanted?.version : name === "" || wanted?.optional;
  });
}

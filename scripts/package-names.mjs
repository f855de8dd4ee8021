// Turbopack imports an unbundled package by a hashed name, through a link in .next/node_modules. `npm pack` drops
// links, so every build is made to use the real names: what is tested is then what is packed.
import fs from "node:fs";
import path from "node:path";

/** @param {string} folder @returns {fs.Dirent[]} */
function entriesIn(folder) {
  return fs.readdirSync(folder, { recursive: true, withFileTypes: true });
}

/** Pairs of a hashed name and the real one. @param {string} root @param {string} links @returns {[string, string][]} */
function namesIn(root, links) {
  /** @type {unknown} */
  const manifest = JSON.parse(fs.readFileSync(path.join(root, "package.json"), "utf8"));
  const { dependencies } = /** @type {{ dependencies: Record<string, string> }} */ (manifest);
  const hashedNames = fs
    .readdirSync(links)
    .flatMap((name) =>
      name.startsWith("@") ? fs.readdirSync(path.join(links, name)).map((each) => `${name}/${each}`) : [name],
    );
  return hashedNames.map((hashed) => {
    const target = fs.realpathSync(path.join(links, hashed));
    const name = path.relative(fs.realpathSync(path.join(root, "node_modules")), target);
    if (name in dependencies) return [hashed, name];
    throw new Error(`The site loads ${name} as it runs, so package.json must have it under "dependencies".`);
  });
}

/** @param {string} root */
export function useRealPackageNames(root) {
  const links = path.join(root, ".next", "node_modules");
  const names = namesIn(root, links);
  for (const entry of entriesIn(path.join(root, ".next", "server"))) {
    if (!entry.name.endsWith(".js") || !entry.isFile()) continue;
    const file = path.join(entry.parentPath, entry.name);
    const built = fs.readFileSync(file, "utf8");
    const plain = names.reduce((text, [hashed, name]) => text.replaceAll(hashed, name), built);
    if (plain !== built) fs.writeFileSync(file, plain);
  }
  fs.rmSync(links, { recursive: true });
}

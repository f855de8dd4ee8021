import fs from "node:fs";
import path from "node:path";
import { build, stop } from "esbuild";

/** A running command may still load a chunk of the bundle that it started from. */
const KEEP_OLD_CHUNKS_MS = 7 * 24 * 60 * 60 * 1000;

/** These read files of their own as they run. The rest are bundled, which shortens every start. */
const UNBUNDLED = ["next", "@electric-sql/pglite", "@node-rs/argon2"];

/** CommonJS packages need a `require` for Node's own modules. */
const PROVIDE_REQUIRE = `import { createRequire as requireFrom } from "node:module";
const require = requireFrom(import.meta.url);`;

/** Bundles the CLI and the processes that it starts into dist/. @param {string} root */
export async function bundleCli(root) {
  const outdir = path.join(root, "dist");
  const { outputFiles } = await build({
    absWorkingDir: root,
    entryPoints: {
      main: "cli/main.ts",
      keeper: "cli/processes/keeper.ts",
      web: "cli/processes/web.ts",
      reader: "cli/processes/reader.ts",
      reporter: "cli/processes/reporter.ts",
    },
    chunkNames: "chunks/[name]-[hash]",
    outdir,
    bundle: true,
    splitting: true,
    external: UNBUNDLED,
    banner: { js: PROVIDE_REQUIRE },
    format: "esm",
    platform: "node",
    target: "node20",
    logLevel: "silent",
    write: false,
  });
  // Else esbuild's own process would live as long as a server does.
  await stop();
  const chunks = path.join(outdir, "chunks");
  fs.mkdirSync(chunks, { recursive: true });
  // Chunks before the entries that name them, and each by a rename: a start never meets half a bundle.
  const isEntry = (/** @type {{ path: string }} */ file) => Number(path.dirname(file.path) === outdir);
  for (const file of outputFiles.sort((a, b) => isEntry(a) - isEntry(b))) {
    fs.writeFileSync(`${file.path}.new`, file.contents);
    fs.renameSync(`${file.path}.new`, file.path);
  }
  for (const file of fs.readdirSync(chunks).map((name) => path.join(chunks, name))) {
    if (Date.now() - fs.statSync(file).mtimeMs > KEEP_OLD_CHUNKS_MS) fs.rmSync(file);
  }
}

// Plain JavaScript on Node alone, because scripts/ uses it before any package is installed.
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";

/** @typedef {{ folder: string, major: number }} PostgresInstall */

/** Packages that keep each version apart and off PATH: [parent, prefix of the version's folder]. */
const POSTGRES_HOMES = /** @type {const} */ ([
  ["/usr/lib/postgresql", ""],
  ["/usr", "pgsql-"],
  ["/opt/homebrew/opt", "postgresql"],
  ["/usr/local/opt", "postgresql"],
  ["/home/linuxbrew/.linuxbrew/opt", "postgresql"],
  ["/Applications/Postgres.app/Contents/Versions", ""],
]);
const OLDEST_POSTGRES = 13;

/** @param {string} file @returns {boolean} */
export function isProgram(file) {
  try {
    fs.accessSync(file, fs.constants.X_OK);
    return fs.statSync(file).isFile();
  } catch {
    return false;
  }
}

/** @returns {string[]} */
function pathFolders() {
  return (process.env.PATH ?? "").split(path.delimiter).filter((folder) => path.isAbsolute(folder));
}

/** @param {string} name @returns {string | undefined} */
export function findProgram(name) {
  return pathFolders()
    .map((folder) => path.join(folder, name))
    .find(isProgram);
}

/** @returns {string[]} */
function postgresFolders() {
  const chosen = process.env.UNDERTONE_POSTGRES_BIN;
  if (chosen) return [path.resolve(chosen)];
  // Unless told to ignore these paths, the build lists the whole checkout as something that every route needs.
  const packaged = POSTGRES_HOMES.filter(([parent]) =>
    fs.existsSync(/* turbopackIgnore: true */ parent),
  ).flatMap(([parent, prefix]) =>
    fs
      .readdirSync(/* turbopackIgnore: true */ parent)
      .filter((name) => name.startsWith(prefix))
      .sort((a, b) => b.localeCompare(a, "en", { numeric: true }))
      .map((name) => path.join(parent, name, "bin")),
  );
  return [...pathFolders(), ...packaged];
}

/**
 * The first Postgres server on this machine, or the first of that major version.
 * @param {number} [wanted]
 * @returns {PostgresInstall | undefined}
 */
export function findPostgres(wanted) {
  for (const folder of postgresFolders()) {
    const server = path.join(folder, "postgres");
    if (!isProgram(server) || !isProgram(path.join(folder, "initdb"))) continue;
    const { status, stdout } = spawnSync(server, ["--version"], { encoding: "utf8", cwd: "/" });
    const major = status === 0 ? Number(/\) (\d+)/.exec(stdout)?.[1]) : NaN;
    if (wanted === undefined ? major >= OLDEST_POSTGRES : major === wanted) return { folder, major };
  }
  return undefined;
}

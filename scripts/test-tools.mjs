import os from "node:os";
import { findPostgres, findProgram, isProgram } from "../lib/platform/programs.mjs";
import { installCommand } from "../lib/platform/system-packages.mjs";
import { installTools } from "./install-tools.mjs";

/** @typedef {import("../lib/platform/system-packages.mjs").Tool} Tool */

/** The shell first: it is the same engine, and starts none of a browser window's own processes. */
const CHROMIUM_NAMES = [
  "chromium-headless-shell",
  "chromium",
  "chromium-browser",
  "google-chrome",
  "google-chrome-stable",
];
const CHROMIUM_APPS = ["Chromium", "Google Chrome"].map(
  (app) => `/Applications/${app}.app/Contents/MacOS/${app}`,
);

/** @returns {string | undefined} */
export function findChromium() {
  const chosen = process.env.UNDERTONE_CHROMIUM;
  if (chosen && !isProgram(chosen)) throw new Error(`UNDERTONE_CHROMIUM is ${chosen}, which is no program.`);
  return [chosen, ...CHROMIUM_NAMES.map(findProgram), ...CHROMIUM_APPS].find(
    (file) => file && isProgram(file),
  );
}

/** Debian keeps it off an ordinary user's PATH. @returns {string | undefined} */
export function findNginx() {
  return [findProgram("nginx"), "/usr/sbin/nginx"].find((file) => file && isProgram(file));
}

/** @type {Record<Tool, () => unknown>} */
const FINDERS = {
  postgres: findPostgres,
  ffmpeg: () => findProgram("ffmpeg"),
  chromium: findChromium,
  nginx: findNginx,
};

/** Installs those that are missing, or throws with the command that would. @param {Tool[]} tools */
export async function requireTools(tools) {
  const findMissing = () => tools.filter((tool) => !FINDERS[tool]());
  const missing = findMissing();
  if (missing.length === 0) return;
  console.error(`Missing: ${missing.join(", ")}.`);
  await installTools(missing);
  const still = findMissing();
  if (still.length === 0) return;
  throw new Error(
    `The tests need ${still.join(", ")}. Run this, then npm test:\n\n  ${installCommand(...still)}\n`,
  );
}

/** A developer's own settings must not lead a test to real data. */
export function forgetOwnSettings() {
  const names = [
    "DATABASE_URL",
    "UNDERTONE_DATA",
    "UNDERTONE_ENGINE",
    "UNDERTONE_SECRET",
    "PORT",
    "NODE_ENV",
  ];
  names.push(...Object.keys(process.env).filter((name) => name.startsWith("UNDERTONE_S3_")));
  for (const name of names) Reflect.deleteProperty(process.env, name);
}

/** Undertone runs ffmpeg at this priority. Beside tests that ran above it, ffmpeg would hardly get a turn. */
export function runAsLowAsFfmpeg() {
  os.setPriority(Math.max(os.getPriority(), os.constants.priority.PRIORITY_BELOW_NORMAL));
}

/** Every Node process that is started from here on spends less time on optimising code and collecting garbage. */
export function tuneNode() {
  const preload = `--import=${new URL("short-lived.mjs", import.meta.url).href}`;
  process.env.NODE_OPTIONS = [preload, "--max-semi-space-size=64", process.env.NODE_OPTIONS ?? ""].join(" ");
}

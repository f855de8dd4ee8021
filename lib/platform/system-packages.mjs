// Plain JavaScript on Node alone, because scripts/ uses it before any package is installed.
import { findProgram } from "./programs.mjs";

/** @typedef {"ffmpeg" | "postgres" | "chromium" | "nginx"} Tool */
/**
 * @typedef {object} PackageManager
 * @property {string} program
 * @property {boolean} needsRoot
 * @property {string[]} [refresh] Arguments that fetch the package lists, where installing does not.
 * @property {string[]} install
 * @property {Record<Tool, string>} packages
 */

/** @type {PackageManager[]} */
const PACKAGE_MANAGERS = [
  {
    program: "apt-get",
    needsRoot: true,
    refresh: ["update"],
    install: ["install", "-y", "--no-install-recommends"],
    packages: {
      ffmpeg: "ffmpeg",
      postgres: "postgresql",
      chromium: "chromium-headless-shell",
      nginx: "nginx",
    },
  },
  {
    program: "dnf",
    needsRoot: true,
    install: ["install", "-y"],
    packages: { ffmpeg: "ffmpeg-free", postgres: "postgresql-server", chromium: "chromium", nginx: "nginx" },
  },
  {
    program: "pacman",
    needsRoot: true,
    install: ["-S", "--needed", "--noconfirm"],
    packages: { ffmpeg: "ffmpeg", postgres: "postgresql", chromium: "chromium", nginx: "nginx" },
  },
  {
    program: "zypper",
    needsRoot: true,
    install: ["install", "-y"],
    packages: { ffmpeg: "ffmpeg", postgres: "postgresql-server", chromium: "chromium", nginx: "nginx" },
  },
  {
    program: "apk",
    needsRoot: true,
    install: ["add"],
    packages: { ffmpeg: "ffmpeg", postgres: "postgresql", chromium: "chromium", nginx: "nginx" },
  },
  {
    program: "brew",
    needsRoot: false,
    install: ["install"],
    packages: { ffmpeg: "ffmpeg", postgres: "postgresql@17", chromium: "google-chrome", nginx: "nginx" },
  },
];

/** @returns {PackageManager | undefined} */
function packageManager() {
  return PACKAGE_MANAGERS.find(({ program }) => findProgram(program));
}

/**
 * The commands that install these tools here, in order. Undefined with no known package manager.
 * @param {readonly Tool[]} tools
 * @returns {string[][] | undefined}
 */
export function installSteps(tools) {
  const found = packageManager();
  if (!found) return undefined;
  const program = found.needsRoot && process.getuid?.() !== 0 ? ["sudo", found.program] : [found.program];
  const install = [...program, ...found.install, ...tools.map((tool) => found.packages[tool])];
  return found.refresh ? [[...program, ...found.refresh], install] : [install];
}

/**
 * The same as one line to paste. With no known package manager, that of the system's commonest.
 * @param {Tool[]} tools
 * @returns {string}
 */
export function installCommand(...tools) {
  const steps = installSteps(tools);
  if (steps) return steps.map((step) => step.join(" ")).join(" && ");
  const usual = process.platform === "darwin" ? "brew" : "apt-get";
  return PACKAGE_MANAGERS.filter(({ program }) => program === usual)
    .flatMap(({ program, needsRoot, install, packages }) => [
      ...(needsRoot ? ["sudo"] : []),
      program,
      ...install,
      ...tools.map((tool) => packages[tool]),
    ])
    .join(" ");
}

import { spawn } from "node:child_process";
import path from "node:path";
import { fileURLToPath } from "node:url";

export const ROOT = path.dirname(path.dirname(fileURLToPath(import.meta.url)));

/** @type {Set<import("node:child_process").ChildProcess>} */
const running = new Set();
const STOP_SIGNALS = /** @type {const} */ (["SIGINT", "SIGTERM", "SIGHUP"]);

/** Stops the children first, then lets the signal end this process. @param {NodeJS.Signals} signal */
function stopWithChildren(signal) {
  for (const name of STOP_SIGNALS) process.off(name, stopWithChildren);
  for (const child of running) child.kill(signal);
  process.kill(process.pid, signal);
}

/** @param {string} name An installed package's program. @param {string[]} args @returns {string[]} */
export function tool(name, ...args) {
  return [process.execPath, path.join(ROOT, "node_modules", ".bin", name), ...args];
}

/**
 * Runs a command, by default in the checkout. Its output is returned, unless `stdio` sends it elsewhere.
 * @param {string[]} command
 * @param {{ cwd?: string, env?: Record<string, string | undefined>, stdio?: import("node:child_process").StdioOptions }} [options]
 * @returns {Promise<{ ok: boolean, output: string }>}
 */
export function run([program = "", ...args], { cwd = ROOT, env, stdio = ["ignore", "pipe", "pipe"] } = {}) {
  const child = spawn(program, args, {
    cwd,
    env: { ...process.env, NEXT_TELEMETRY_DISABLED: "1", ...env },
    stdio,
  });
  if (running.size === 0) for (const signal of STOP_SIGNALS) process.on(signal, stopWithChildren);
  running.add(child);
  let output = "";
  for (const stream of [child.stdout, child.stderr]) {
    stream?.setEncoding("utf8").on("data", (text) => (output += String(text)));
  }
  return new Promise((resolve) => {
    child.once("error", (error) => (output += error.message));
    child.once("close", (code) => {
      running.delete(child);
      if (running.size === 0) for (const signal of STOP_SIGNALS) process.off(signal, stopWithChildren);
      resolve({ ok: code === 0, output });
    });
  });
}

/** Ends the process with one plain message. @param {unknown} error @returns {never} */
export function fail(error) {
  console.error(`undertone: ${error instanceof Error ? error.message : String(error)}`);
  process.exit(1);
}

import { spawn } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { expect, onTestFinished, vi } from "vitest";

export { addressOf, isRunning, postmasterOf } from "./processes";

export const BIN = path.join(import.meta.dirname, "..", "bin", "undertone.mjs");

export function eventually<T>(assertion: () => T | Promise<T>): Promise<T> {
  return vi.waitFor(assertion, { timeout: 90_000, interval: 50 });
}

/** Until the test ends, the environment names no database, and at most the engine of a new one. */
export function nameNoDatabase(engine?: string): void {
  for (const variable of ["DATABASE_URL", "UNDERTONE_DATA", "UNDERTONE_SECRET"])
    vi.stubEnv(variable, undefined);
  vi.stubEnv("UNDERTONE_ENGINE", engine);
  onTestFinished(() => void vi.unstubAllEnvs());
}

/** A data folder yet to be made, and an environment that names no database. */
export function newDataFolder(): string {
  const home = fs.mkdtempSync(path.join(os.tmpdir(), "undertone-"));
  nameNoDatabase();
  onTestFinished(() => fs.rmSync(home, { recursive: true, maxRetries: 20 }));
  return path.join(home, "data");
}

/** Starts the real command line, and stops it when the test ends. */
export function launch(...args: string[]) {
  const child = spawn(process.execPath, [BIN, ...args], { stdio: ["ignore", "pipe", "pipe"] });
  const output = { stdout: "", stderr: "" };
  child.stdout.setEncoding("utf8").on("data", (text) => (output.stdout += text));
  child.stderr.setEncoding("utf8").on("data", (text) => (output.stderr += text));
  const exitCode = new Promise<number | null>((resolve) => child.once("close", resolve));
  const stop = (signal: NodeJS.Signals) => {
    child.kill(signal);
    return exitCode;
  };
  onTestFinished(async () => void (await stop("SIGTERM")));
  const says = (text: string) => eventually(() => expect(output.stdout + output.stderr).toContain(text));
  return { pid: child.pid!, output, exitCode, stop, says };
}

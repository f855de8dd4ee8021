import { spawn } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { expect, onTestFinished, vi } from "vitest";
import { commandLineOf } from "@/lib/platform/database/private/postgres-process";

const BIN = path.join(import.meta.dirname, "..", "bin", "undertone.mjs");

export function eventually<T>(assertion: () => T | Promise<T>): Promise<T> {
  return vi.waitFor(assertion, { timeout: 90_000, interval: 50 });
}

export function isRunning(pid: number): boolean {
  return commandLineOf(pid).includes("/");
}

/** The running database's keeper and address. */
export function addressOf(folder: string): { pid: number; url: string } {
  return JSON.parse(fs.readFileSync(path.join(folder, "run", "address.json"), "utf8"));
}

export function postmasterOf(folder: string): number {
  return Number.parseInt(fs.readFileSync(path.join(folder, "postgres", "postmaster.pid"), "utf8"));
}

/** A data folder yet to be made, under a parent of mode 700, and an environment that names no database. */
export function newDataFolder(name = "data"): string {
  const home = fs.mkdtempSync(path.join(os.tmpdir(), "undertone-"));
  for (const variable of ["DATABASE_URL", "UNDERTONE_DATA", "UNDERTONE_ENGINE", "UNDERTONE_SECRET"]) {
    vi.stubEnv(variable, undefined);
  }
  onTestFinished(() => {
    vi.unstubAllEnvs();
    fs.rmSync(home, { recursive: true, maxRetries: 20 });
  });
  return path.join(home, name);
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

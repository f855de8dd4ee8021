import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { commandLineOf } from "@/lib/platform/database/private/postgres-process";

export function isRunning(pid: number): boolean {
  return commandLineOf(pid).includes("/");
}

/** None for a process that has ended. */
export function childrenOf(pid: number): number[] {
  try {
    const list =
      process.platform === "linux"
        ? fs.readFileSync(`/proc/${pid}/task/${pid}/children`, "utf8")
        : spawnSync("pgrep", ["-P", String(pid)], { encoding: "utf8" }).stdout;
    return list.split(/\s+/).filter(Boolean).map(Number);
  } catch {
    return [];
  }
}

/** The child whose command line holds these words. */
export function childRunning(pid: number, words: string): number | undefined {
  return childrenOf(pid).find((child) => commandLineOf(child).includes(words));
}

/** The running database's keeper and address. */
export function addressOf(folder: string): { pid: number; url: string } {
  const text = fs.readFileSync(path.join(folder, "run", "address.json"), "utf8");
  return JSON.parse(text) as { pid: number; url: string };
}

export function postmasterOf(folder: string): number {
  return Number.parseInt(fs.readFileSync(path.join(folder, "postgres", "postmaster.pid"), "utf8"));
}

import type { Command } from "commander";

type CommandModule = { register: (program: Command) => void };

/** Loaded one at a time, so that a command on files alone starts without the database's libraries. */
export const COMMANDS = new Map<string, () => Promise<CommandModule>>([
  ["serve", () => import("./commands/serve")],
  ["worker", () => import("./commands/worker")],
  ["doctor", () => import("./commands/doctor")],
  ["adopt", () => import("./commands/adopt")],
  ["import", () => import("./commands/import")],
  ["screen", () => import("./commands/screen")],
  ["draft", () => import("./commands/draft")],
  ["status", () => import("./commands/status")],
  ["export", () => import("./commands/export")],
  ["release", () => import("./commands/release")],
  ["evaluate", () => import("./commands/evaluate")],
  ["erase", () => import("./commands/erase")],
  ["inquire", () => import("./commands/inquire")],
  ["backup", () => import("./commands/backup")],
  ["restore", () => import("./commands/restore")],
  ["user", () => import("./commands/user")],
  ["token", () => import("./commands/token")],
  ["check", () => import("./commands/check")],
  ["qa", () => import("./commands/qa")],
  ["subtitles", () => import("./commands/subtitles")],
  ["agreement", () => import("./commands/agreement")],
  ["score", () => import("./commands/score")],
]);

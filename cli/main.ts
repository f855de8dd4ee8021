import { Command, CommanderError } from "commander";
import { codeOf, messageOf } from "@/lib/platform/errors";
import { asExpectedError } from "@/lib/platform/faults";
import { version } from "@/package.json";
import { EXIT, printNote } from "./output";

type CommandModule = { register: (program: Command) => void };

/** Loaded one at a time, so that a command on files alone starts without the database's libraries. */
const COMMANDS = new Map<string, () => Promise<CommandModule>>([
  ["serve", () => import("./commands/serve")],
  ["worker", () => import("./commands/worker")],
  ["doctor", () => import("./commands/doctor")],
  ["import", () => import("./commands/import")],
  ["screen", () => import("./commands/screen")],
  ["draft", () => import("./commands/draft")],
  ["status", () => import("./commands/status")],
  ["export", () => import("./commands/export")],
  ["release", () => import("./commands/release")],
  ["evaluate", () => import("./commands/evaluate")],
  ["erase", () => import("./commands/erase")],
  ["inquire", () => import("./commands/inquire")],
  ["user", () => import("./commands/user")],
  ["token", () => import("./commands/token")],
  ["check", () => import("./commands/check")],
  ["qa", () => import("./commands/qa")],
  ["subtitles", () => import("./commands/subtitles")],
  ["agreement", () => import("./commands/agreement")],
  ["score", () => import("./commands/score")],
]);

function report(error: unknown): number {
  if (error instanceof CommanderError) return error.exitCode === 0 ? EXIT.fine : EXIT.wrongCall;
  const expected = asExpectedError(error);
  printNote(`undertone: ${expected?.message ?? messageOf(error)}`);
  if (!expected && process.env.UNDERTONE_LOG === "debug") console.error(error);
  return EXIT.problem;
}

// `undertone export | head` closes the pipe early, which is no failure.
process.stdout.on("error", (error) => {
  if (codeOf(error) !== "EPIPE") process.exitCode = report(error);
});

const program = new Command("undertone")
  .description("Build emotion benchmarks from video.")
  .version(version)
  .showHelpAfterError("Run with --help for the options.")
  .exitOverride();
const named = COMMANDS.get(process.argv[2] ?? "");

try {
  for (const load of named ? [named] : COMMANDS.values()) (await load()).register(program);
  await program.parseAsync();
} catch (error) {
  process.exitCode = report(error);
}

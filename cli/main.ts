import { Command, CommanderError } from "commander";
import { diskFull, isOutOfRoom } from "@/lib/platform/disk";
import { codeOf, messageOf } from "@/lib/platform/errors";
import { asExpectedError } from "@/lib/platform/faults";
import { version } from "@/package.json";
import { COMMANDS } from "./command-list";
import { EXIT, printNote } from "./output";

function report(error: unknown): number {
  if (error instanceof CommanderError) return error.exitCode === 0 ? EXIT.fine : EXIT.wrongCall;
  const expected = asExpectedError(error);
  printNote(`undertone: ${expected?.message ?? messageOf(error)}`);
  if (!expected && process.env.UNDERTONE_LOG === "debug") console.error(error);
  return EXIT.problem;
}

// `undertone export | head` closes the pipe early, which is no failure.
process.stdout.on("error", (error) => {
  if (codeOf(error) === "EPIPE") return;
  process.exitCode = report(isOutOfRoom(error) ? diskFull("The disk that the output goes to") : error);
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

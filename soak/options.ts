import { randomInt } from "node:crypto";
import { Command, InvalidArgumentError } from "commander";

export interface Options {
  seed: number;
  faults: number;
  edits: number;
  pauseMs: number;
}

function wholeNumber(text: string): number {
  if (!/^\d{1,9}$/.test(text)) throw new InvalidArgumentError("Give a whole number.");
  return Number(text);
}

export function readOptions(): Options {
  return new Command("npm run soak --")
    .description("Kill the web server, the worker and Postgres while a team works, then check the database.")
    .option("--seed <n>", "fixes the order of the kills and people's dice", wholeNumber, randomInt(1e6))
    .option("--faults <n>", "how many kills", wholeNumber, 50)
    .option("--edits <n>", "the fewest edits to have acknowledged", wholeNumber, 1000)
    .option("--pause-ms <n>", "the mean time between a person's moves", wholeNumber, 1500)
    .exitOverride(({ exitCode }) => process.exit(exitCode && 2))
    .parse()
    .opts<Options>();
}

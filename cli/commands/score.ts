import { type Command, Option } from "commander";
import { DEFAULT_PROTOCOL } from "@/lib/protocols/registry";
import { appraisalScorer } from "../score/appraisal-scorer";
import { blueprintScorer } from "../score/blueprint-scorer";
import { expressionScorer } from "../score/expression-scorer";
import type { Scorer } from "../score/scorer";

/** By the protocol's id. */
const SCORERS: Record<string, Scorer> = {
  blueprint: blueprintScorer,
  appraisal: appraisalScorer,
  expression: expressionScorer,
};

function flagsOf({ required, optional = [] }: Scorer): Option[] {
  return [...required, ...optional];
}

function score({ protocol }: { protocol: string }, command: Command): Promise<void> | undefined {
  const isGiven = (option: Option): boolean => command.getOptionValueSource(option.attributeName()) === "cli";
  for (const [id, scorer] of Object.entries(SCORERS)) {
    const stray = id === protocol ? undefined : flagsOf(scorer).find(isGiven);
    if (stray) command.error(`error: option '${stray.flags}' goes with --protocol ${id}`);
  }
  const missing = SCORERS[protocol]?.required.find((option) => !isGiven(option));
  if (missing) command.error(`error: required option '${missing.flags}' not specified`);
  return SCORERS[protocol]?.score(command);
}

export function register(program: Command): void {
  const scorers = Object.entries(SCORERS);
  const command = program
    .command("score")
    .description("score answers in files, by the measures of a protocol's benchmark")
    .addOption(
      new Option("--protocol <id>", "whose files these are")
        .choices(Object.keys(SCORERS))
        .default(DEFAULT_PROTOCOL.id),
    )
    .requiredOption("--answers <path>", scorers.map(([id, { answers }]) => `${id}: ${answers}`).join("\n"))
    .option("--json", "print one JSON object")
    .action(score);
  for (const [id, scorer] of scorers) {
    for (const option of flagsOf(scorer)) command.addOption(option.helpGroup(`With --protocol ${id}:`));
  }
}

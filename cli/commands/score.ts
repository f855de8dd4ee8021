import { type Command, Option } from "commander";
import { DEFAULT_PROTOCOL } from "@/lib/protocols/registry";
import { scoringOf } from "@/lib/protocols/scoring";
import { type AnswerOptions, scoreAnswers } from "../score/score-answers";

export function register(program: Command): void {
  program
    .command("score")
    .description("score answers to QA pairs; with neither --ratings nor --judge, their label fields alone")
    .requiredOption("--qa <file>", "the pairs, as exported")
    .requiredOption("--answers <file>", "lines of {id, answer}: an object, or a model's raw text")
    .addOption(
      new Option("--ratings <file>", "lines of {id, field, adequacy, redundancy}").conflicts("judge"),
    )
    .option("--judge <model>", "a model of the data folder, which rates the texts")
    .addOption(
      new Option("--data <dir>", "with --judge: the data folder (default: data/ in the checkout)").env(
        "UNDERTONE_DATA",
      ),
    )
    .option("--json", "print one JSON object")
    .action((options: AnswerOptions, command: Command) => {
      // An unset shell variable must not lead to the default folder's models.
      if (options.judge !== undefined && options.data === "") command.error("error: --data is empty.");
      return scoreAnswers(scoringOf(DEFAULT_PROTOCOL), options);
    });
}

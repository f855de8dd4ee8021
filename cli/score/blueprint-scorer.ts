import { Option } from "commander";
import { scoringOf } from "@/lib/protocols/scoring";
import { type AnswerOptions, scoreAnswers } from "./score-answers";
import type { Scorer } from "./scorer";

export const blueprintScorer: Scorer = {
  answers: "lines of {id, answer}: an object, or a model's raw text",
  required: [new Option("--qa <file>", "the pairs, as exported")],
  optional: [
    new Option("--ratings <file>", "lines of {id, field, adequacy, redundancy}").conflicts("judge"),
    new Option(
      "--judge <model>",
      "a model of the data folder, which rates the texts; with neither, labels alone are scored",
    ),
    new Option("--data <dir>", "with --judge: the data folder that has the model").env("UNDERTONE_DATA"),
  ],
  score(command) {
    const options = command.opts<AnswerOptions>();
    // An unset shell variable must not lead to the default folder's models.
    if (options.judge !== undefined && options.data === "") command.error("error: --data is empty.");
    return scoreAnswers(scoringOf({ id: "blueprint" }), options);
  },
};

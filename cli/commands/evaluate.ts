import { type Command, InvalidArgumentError, Option } from "commander";
import { evidenceSchema } from "@/lib/pipeline/evaluation/settings";
import { SPLITS } from "@/lib/pipeline/release/manifest";
import { effortSchema } from "@/lib/platform/models/effort";
import { dataOption } from "../data-folder";
import { exportEvaluation, list, rename, setRemoved } from "../evaluate/manage";
import { evaluate, type EvaluateOptions, faultInCall } from "../evaluate/run";
import { tryModel } from "../evaluate/try";
import { projectOption } from "../project";

const OF_A_MODEL = [
  "model",
  "tracer",
  "observer",
  "evidence",
  "frames",
  "effort",
  "observerEffort",
  "enforceShape",
];

function upTo(most: number): (text: string) => number {
  return (text) => {
    if (/^[1-9]\d{0,8}$/.test(text) && Number(text) <= most) return Number(text);
    throw new InvalidArgumentError(`It is a whole number from 1 to ${most.toLocaleString("en")}.`);
  };
}

function effortOption(flags: string, description: string): Option {
  return new Option(flags, `${description} (default: the model's own)`).choices(effortSchema.options);
}

function inProject(parent: Command, usage: string, description: string, isDefault = false): Command {
  return parent
    .command(usage, { isDefault })
    .description(description)
    .addOption(projectOption())
    .addOption(dataOption());
}

function registerRun(parent: Command): void {
  const evaluation = new Option(
    "--evaluation <name>",
    "go on with this one, in place of a benchmark and a model",
  );
  inProject(parent, "run", "have a model answer, or take answers from a file (the default)", true)
    .optionsGroup("What is asked:")
    .addOption(new Option("--release <name>", "a release of the project").conflicts("qa"))
    .addOption(new Option("--split <split>", "one split of that release").choices(SPLITS).conflicts("qa"))
    .option("--qa <file>", "a QA file, with its videos beside it or in the project")
    .addOption(evaluation.conflicts(["qa", "release", "split", "answers", "name", ...OF_A_MODEL]))
    .optionsGroup("Who answers:")
    .option("--model <name>", "the model (default: the only one)")
    .addOption(
      new Option("--evidence <kind>", "what goes with a question (default: both)").choices(
        evidenceSchema.options,
      ),
    )
    .option("--frames <n>", "how many (default: the model's own; one a second for TRACER)", upTo(3600))
    .addOption(effortOption("--effort <level>", "how hard it reasons"))
    .addOption(
      new Option("--enforce-shape", "make the provider keep to the answer's shape").conflicts("tracer"),
    )
    .option("--tracer", "answer through TRACER, not in one call")
    .option("--observer <name>", "the model that watches the clip for TRACER (default: --model)")
    .addOption(effortOption("--observer-effort <level>", "how hard the observer reasons"))
    .addOption(
      new Option("--answers <file>", "lines of {id, answer}, in place of a model").conflicts([
        ...OF_A_MODEL,
        "dryRun",
      ]),
    )
    .option("--name <name>", "its name on the leaderboard")
    .optionsGroup("Who rates the texts:")
    .option("--judge <name>", "a model")
    .addOption(
      new Option("--ratings <file>", "lines of {id, field, adequacy, redundancy}").conflicts([
        "judge",
        "dryRun",
      ]),
    )
    .option("--replace-ratings", "let them replace those of another judge")
    .optionsGroup("The run:")
    .option("--limit <n>", "a trial on at most this many clips", upTo(1_000_000))
    .option("--failed", "only the clips that failed in its last run")
    .option("--concurrency <n>", "at most this many calls in flight to each model", upTo(64))
    .option("--dry-run", "estimate the calls and tokens, and start nothing")
    .option("--json", "print the result as JSON")
    .action((options: EvaluateOptions, command: Command) => {
      const fault = faultInCall(options);
      if (fault) command.error(`error: ${fault}`);
      return evaluate(options);
    });
}

export function register(program: Command): void {
  const parent = program
    .command("evaluate")
    .description("run models on a release or a QA file")
    .addHelpText("after", "\nThe options of a run: undertone evaluate run --help");
  registerRun(parent);
  inProject(parent, "list", "list the evaluations, and what each lacks")
    .option("--json", "print JSON")
    .action(list);
  inProject(parent, "rename <name> <new-name>", "rename one").action(rename);
  inProject(parent, "remove <name>", "take one off the leaderboard").action(setRemoved(true));
  inProject(parent, "restore <name>", "put one back").action(setRemoved(false));
  inProject(parent, "export <name>", "print its answers, with their prompts and raw replies, as JSON Lines")
    .option("--ratings", "print its ratings instead")
    .action(exportEvaluation);
  parent
    .command("try")
    .description("try a real provider on the sample, in a few calls: draft, answer and judge")
    .option("--model <name>", "the model (default: the only one)")
    .option("--judge <name>", "the model that rates (default: --model)")
    .option("--tracer", "answer through TRACER")
    .addOption(effortOption("--effort <level>", "how hard it reasons in answering"))
    .option("--dry-run", "say how many calls it takes, and make none")
    .addOption(dataOption())
    .action(tryModel);
}

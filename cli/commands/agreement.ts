import { type Command, InvalidArgumentError, Option } from "commander";
import { counted } from "@/lib/formats/count";
import { type Problem, quoted } from "@/lib/formats/problem";
import { cleanCell } from "@/lib/formats/table/cell";
import { ExpectedError } from "@/lib/platform/errors";
import { describe } from "../agreement/describe";
import { LEVELS, type Scale } from "../agreement/labels";
import { measure } from "../agreement/measure";
import { readRatings } from "../agreement/read-ratings";
import { EXIT, printNote, printResult, reportProblems, writeData } from "../output";
import { readInputFile } from "../read-input";

const PROBLEMS_LISTED = 20;

function parseOrder(text: string): string[] {
  const order = text.split(",").map(cleanCell);
  const repeated = order.find((label, at) => order.indexOf(label) < at);
  if (order.length < 2 || order.includes("")) {
    throw new InvalidArgumentError("Give two labels or more, lowest first, as in Low,Medium,High.");
  }
  if (repeated !== undefined) throw new InvalidArgumentError(`${quoted(repeated)} is in it twice.`);
  return order;
}

function report(file: string, problems: readonly Problem[]): void {
  const errorsFirst = problems.toSorted((a, b) => a.severity.localeCompare(b.severity));
  reportProblems(errorsFirst.slice(0, PROBLEMS_LISTED).map((problem) => ({ ...problem, file })));
  if (problems.length > PROBLEMS_LISTED)
    printNote(`And ${counted(problems.length - PROBLEMS_LISTED, "more problem")}.`);
}

async function run(
  file: string,
  { json, ...scale }: Scale & { json?: boolean },
  command: Command,
): Promise<void> {
  if (scale.level === "set" && scale.order) command.error("error: sets have no order, so leave out --order.");
  const { ratings, problems } = readRatings(await readInputFile(file), scale);
  report(file, problems);
  if (ratings.length === 0) {
    if (process.exitCode === EXIT.problem) return;
    throw new ExpectedError("invalid", `${file} has no ratings.`);
  }

  const figures = measure(ratings, scale.level);
  if (json) {
    const { alpha, fleiss, pairs } = figures;
    await writeData(
      `${JSON.stringify({ alpha: alpha.value, alpha_ci: alpha.interval, fleiss: fleiss.value, pairs })}\n`,
    );
  } else {
    for (const line of describe(ratings, scale.level, figures)) printResult(line);
  }
}

export function register(program: Command): void {
  const level = new Option("--level <level>", "what the labels are; a set's members are joined by |");
  program
    .command("agreement")
    .description("measure how far raters agree in a table of labels")
    .argument("<labels.csv>", "one rating a row, in the columns item, rater and label")
    .addOption(level.choices(LEVELS).makeOptionMandatory())
    .option("--order <labels>", "the whole scale, lowest first, as in Low,Medium,High", parseOrder)
    .option("--json", "print one JSON object")
    .action(run);
}

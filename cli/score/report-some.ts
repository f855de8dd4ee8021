import { counted } from "@/lib/formats/count";
import type { Problem } from "@/lib/formats/problem";
import { printNote, reportProblems } from "../output";

const PROBLEMS_LISTED = 20;

/** The first few, errors before warnings, and a count of the rest. */
export function reportSome(problems: readonly Problem[]): void {
  const errorsFirst = problems.toSorted((a, b) => a.severity.localeCompare(b.severity));
  reportProblems(errorsFirst.slice(0, PROBLEMS_LISTED));
  const unlisted = problems.length - PROBLEMS_LISTED;
  if (unlisted > 0) printNote(`And ${counted(unlisted, "more problem")}.`);
}

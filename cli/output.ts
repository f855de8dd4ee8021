import { describeProblem, type Problem } from "@/lib/formats/problem";

export const EXIT = { fine: 0, problem: 1, wrongCall: 2 } as const;

/** Users' text must not steer the terminal. */
function plain(text: string): string {
  return text.replace(/(?![\n\t])\p{Cc}/gu, "\uFFFD");
}

/** Data for another program, exactly as given. False once the reader has gone. */
export function writeData(text: string): Promise<boolean> {
  return new Promise((resolve) => process.stdout.write(text, (error) => resolve(!error)));
}

/** A result for people, on standard output. */
export function printResult(line: string): void {
  process.stdout.write(`${plain(line)}\n`);
}

/** Progress and warnings, on standard error. */
export function printNote(line: string): void {
  process.stderr.write(`${plain(line)}\n`);
}

/** Lists the problems, and makes the command exit with 1 if any is an error. */
export function reportProblems(problems: readonly Problem[]): void {
  for (const problem of problems) printNote(`${problem.severity}: ${describeProblem(problem)}`);
  if (problems.some((problem) => problem.severity === "error")) process.exitCode = EXIT.problem;
}

/** Something wrong with a user's file. An error loses the part that it names; a warning loses nothing. */
export interface Problem {
  severity: "error" | "warning";
  message: string;
  file?: string;
  line?: number;
  field?: string;
}

/** `chains.jsonl, line 3, polarity: "Postive" is not one of …` */
export function describeProblem({ file, line, field, message }: Problem): string {
  const place = [file, line === undefined ? undefined : `line ${line}`, field].filter(Boolean).join(", ");
  return place ? `${place}: ${message}` : message;
}

/** A user's text as a message shows it: on one line, and short. */
export function quoted(text: string): string {
  const shown = text.length > 60 ? `${text.slice(0, 60).toWellFormed()}…` : text;
  return `"${shown.replaceAll("\n", " ")}"`;
}

export function inLineOrder(problems: readonly Problem[]): Problem[] {
  return problems.toSorted((a, b) => (a.line ?? 0) - (b.line ?? 0));
}

/** A file that serves many clips would else report its faults once for each. */
export function withoutRepeats(problems: readonly Problem[]): Problem[] {
  return [...new Map(problems.map((problem) => [describeProblem(problem), problem])).values()];
}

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

import type { Problem } from "@/lib/formats/problem";
import { ExpectedError, type ErrorCode, isExpectedError } from "@/lib/platform/errors";

export interface Counts {
  /** Stored by this import: new, or in place of an earlier version. */
  added: number;
  /** Already there, exactly so. */
  unchanged: number;
}

export interface ImportReport extends Counts {
  problems: Problem[];
}

export function inFile(file: string, problems: readonly Problem[]): Problem[] {
  return problems.map((problem) => ({ ...problem, file }));
}

/** For a file of which nothing is kept. `problems` lets a caller list it among other files' problems. */
export function refusal(code: ErrorCode, file: string, message: string): ExpectedError {
  const problems: Problem[] = [{ severity: "error", file, message }];
  return new ExpectedError(code, `${file}: ${message}`, { problems });
}

/** Undefined for an error that is not about one file, such as a full disk. */
export function problemsOfRefusal(error: ExpectedError): Problem[] | undefined {
  return error.details.problems as Problem[] | undefined;
}

/** Maps a list. What `map` refuses is left out, and added to `problems`. */
export function keepingProblems<T, U>(list: readonly T[], problems: Problem[], map: (each: T) => U): U[] {
  return list.flatMap((each) => {
    try {
      return [map(each)];
    } catch (error) {
      const refused = isExpectedError(error) && problemsOfRefusal(error);
      if (!refused) throw error;
      problems.push(...refused);
      return [];
    }
  });
}

import { codeOf, ExpectedError, isExpectedError, messageOf } from "./errors";

const DATABASE_DOWN_CODES = new Set(["ECONNREFUSED", "P1001", "P1002", "P1008", "P1017", "57P01", "57P03"]);
const DATABASE_DOWN_MESSAGE =
  /Connection terminated|Can't reach database server|database system is (starting|shutting)/;
const DISK_FULL_CODES = new Set(["ENOSPC", "EDQUOT", "53100"]);

/** An expected error as it is, and the machine's own failures in plain words. Undefined means a bug. */
export function asExpectedError(error: unknown): ExpectedError | undefined {
  if (isExpectedError(error)) return error;
  const code = codeOf(error) ?? "";
  if (DISK_FULL_CODES.has(code)) {
    return new ExpectedError("unavailable", "The disk that holds the data folder is full. Free some space.");
  }
  // pg gives a lost connection no code.
  if (DATABASE_DOWN_CODES.has(code) || DATABASE_DOWN_MESSAGE.test(messageOf(error))) {
    return new ExpectedError("unavailable", "The database is not answering. Try again in a moment.");
  }
  return undefined;
}

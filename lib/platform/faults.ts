import { isPartMissing } from "@/lib/protocols/parts";
import { codeOf, ExpectedError, isExpectedError } from "./errors";
import { isOutage } from "./jobs/outage";

const DISK_FULL_CODES = new Set(["ENOSPC", "EDQUOT", "53100"]);

export function diskFull(): ExpectedError {
  return new ExpectedError("unavailable", "The disk that holds the data folder is full. Free some space.");
}

/** An expected error as it is, and the machine's own failures in plain words. Undefined means a bug. */
export function asExpectedError(error: unknown): ExpectedError | undefined {
  if (isExpectedError(error)) return error;
  if (isPartMissing(error)) return new ExpectedError("conflict", error.message);
  if (DISK_FULL_CODES.has(codeOf(error) ?? "")) return diskFull();
  if (isOutage(error)) {
    return new ExpectedError("unavailable", "The database is not answering. Try again in a moment.");
  }
  return undefined;
}

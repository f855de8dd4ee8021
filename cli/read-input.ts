import { createReadStream } from "node:fs";
import { stat } from "node:fs/promises";
import { buffer } from "node:stream/consumers";
import { type Limits, sizeProblem, TABLE_LIMITS } from "@/lib/formats/limits";
import { codeOf, ExpectedError, isExpectedError, messageOf } from "@/lib/platform/errors";

function refuseIfTooLarge(path: string, size: number, limits: Limits): void {
  if (!sizeProblem(size, limits)) return;
  throw new ExpectedError(
    "too_large",
    `${path} is larger than ${limits.fileMegabytes} MB. Split it into parts.`,
  );
}

function explain(path: string, error: unknown): ExpectedError {
  switch (codeOf(error)) {
    case "ENOENT":
    case "ENOTDIR":
      return new ExpectedError("not_found", `${path} does not exist.`);
    case "EISDIR":
      return new ExpectedError("invalid", `${path} is a folder. Name a file.`);
    case "EACCES":
    case "EPERM":
      return new ExpectedError("forbidden", `${path} cannot be read: permission denied.`);
    default:
      return new ExpectedError("invalid", `${path} cannot be read: ${messageOf(error)}`);
  }
}

/** The whole of a file that a command was given. */
export async function readInputFile(path: string, limits: Limits = TABLE_LIMITS): Promise<Uint8Array> {
  try {
    refuseIfTooLarge(path, (await stat(path)).size, limits);
    // A pipe has no size to ask for, so the reading itself stops one byte past the limit.
    const bytes = await buffer(createReadStream(path, { end: limits.fileMegabytes * 1024 * 1024 }));
    refuseIfTooLarge(path, bytes.length, limits);
    return bytes;
  } catch (error) {
    throw isExpectedError(error) ? error : explain(path, error);
  }
}

import { createReadStream } from "node:fs";
import { stat } from "node:fs/promises";
import { buffer } from "node:stream/consumers";
import { codeOf, ExpectedError, isExpectedError, messageOf } from "@/lib/platform/errors";

const MAX_MEGABYTES = 200;
const MAX_BYTES = MAX_MEGABYTES * 1024 * 1024;

function refuseIfTooLarge(path: string, size: number): void {
  if (size <= MAX_BYTES) return;
  throw new ExpectedError("too_large", `${path} is larger than ${MAX_MEGABYTES} MB. Split it into parts.`);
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
export async function readInputFile(path: string): Promise<Uint8Array> {
  try {
    refuseIfTooLarge(path, (await stat(path)).size);
    // A pipe has no size to ask for, so the reading itself stops one byte past the limit.
    const bytes = await buffer(createReadStream(path, { end: MAX_BYTES }));
    refuseIfTooLarge(path, bytes.length);
    return bytes;
  } catch (error) {
    throw isExpectedError(error) ? error : explain(path, error);
  }
}

import { statfsSync } from "node:fs";
import { codesIn, ExpectedError } from "./errors";

/** Postgres writes its log in files of 16 MB, and stops when it cannot make the next. */
const RESERVE_BYTES = 32 * 1024 * 1024;

export const POSTGRES_DISK_FULL = "53100";

export function diskFull(disk = "The disk that holds Undertone's data"): ExpectedError {
  return new ExpectedError("disk_full", `${disk} is full. Free some space there.`);
}

/** Whether a file could not be written for lack of room. */
export function isOutOfRoom(error: unknown): boolean {
  return codesIn(error).some((code) => code === "ENOSPC" || code === "EDQUOT");
}

/** The free bytes on a folder's disk, less what a database on it needs to go on. */
export function spareBytesIn(folder: string): number {
  const { bavail, bsize } = statfsSync(folder);
  return Math.max(0, bavail * bsize - RESERVE_BYTES);
}

/** For telling the cause of a failure that names none. False where there is no such folder. */
export function isOnFullDisk(folder: string): boolean {
  try {
    return spareBytesIn(folder) === 0;
  } catch {
    return false;
  }
}

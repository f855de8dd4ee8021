import path from "node:path";
import { isPartMissing } from "@/lib/protocols/parts";
import { diskFull, isOnFullDisk, isOutOfRoom, POSTGRES_DISK_FULL } from "./disk";
import { codesIn, ExpectedError, isExpectedError } from "./errors";
import { isOutage } from "./jobs/outage";

/** A private database that has no room goes down, and can then no longer say why. */
function privateDatabaseHasNoRoom(): boolean {
  const { UNDERTONE_DATA: folder, UNDERTONE_ENGINE: engine } = process.env;
  return folder !== undefined && engine !== undefined && isOnFullDisk(path.join(folder, engine));
}

export function databaseDown(): ExpectedError {
  if (privateDatabaseHasNoRoom()) return diskFull();
  return new ExpectedError("database_down", "The database is not answering. Try again in a moment.");
}

/** An expected error as it is, and the machine's own failures in plain words. Undefined means a bug. */
export function asExpectedError(error: unknown): ExpectedError | undefined {
  if (isExpectedError(error)) return error;
  if (isPartMissing(error)) return new ExpectedError("conflict", error.message);
  if (isOutOfRoom(error)) return diskFull();
  if (codesIn(error).includes(POSTGRES_DISK_FULL))
    return privateDatabaseHasNoRoom() ? diskFull() : diskFull("The database's disk");
  return isOutage(error) ? databaseDown() : undefined;
}

import { randomBytes, randomUUID } from "node:crypto";
import fs from "node:fs";
import { codeOf, ExpectedError } from "./errors";

function writeBeside(file: string, text: string): string {
  const unfinished = `${file}.${randomUUID()}.new`;
  try {
    fs.writeFileSync(unfinished, text, { mode: 0o600, flush: true });
  } catch (error) {
    fs.rmSync(unfinished, { force: true });
    throw error;
  }
  return unfinished;
}

/** For its owner alone, and whole or not at all. */
export function writePrivateFile(file: string, text: string): void {
  fs.renameSync(writeBeside(file, text), file);
}

/** The secret in this file, generated if there is none. Processes that race get the same one. */
export function secretIn(file: string): string {
  if (!fs.existsSync(file)) {
    const unfinished = writeBeside(file, `${randomBytes(32).toString("hex")}\n`);
    try {
      // Unlike a rename, a link never replaces what another process put there first.
      fs.linkSync(unfinished, file);
    } catch (error) {
      if (codeOf(error) !== "EEXIST") throw error;
    } finally {
      fs.rmSync(unfinished);
    }
  }
  const secret = fs.readFileSync(file, "utf8").trim();
  if (!secret) throw new ExpectedError("unavailable", `${file} is empty. Restore it from a backup.`);
  return secret;
}

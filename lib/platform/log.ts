import pino from "pino";
import { ExpectedError } from "./errors";

function chosenLevel(): string {
  const level = process.env.UNDERTONE_LOG;
  if (!level) return "warn";
  if (["debug", "info", "warn", "error"].includes(level)) return level;
  throw new ExpectedError("invalid", `UNDERTONE_LOG is "${level}". It may be debug, info, warn or error.`);
}

/** JSON lines on standard error, which leaves standard output to a command's results. */
export const log = pino({ level: chosenLevel(), timestamp: pino.stdTimeFunctions.isoTime }, process.stderr);

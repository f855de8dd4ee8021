import pino from "pino";

/** JSON lines on standard error, which leaves standard output to a command's results. */
export const log = pino(
  { level: process.env.UNDERTONE_LOG ?? "warn", timestamp: pino.stdTimeFunctions.isoTime },
  process.stderr,
);

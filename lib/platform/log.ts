import { AsyncLocalStorage } from "node:async_hooks";
import pino from "pino";
import { ExpectedError } from "./errors";
import { redacted } from "./redaction";

/** What every line says that is written on behalf of one request or run. */
export interface LogFields {
  requestId?: string;
  userId?: string;
  runId?: string;
}

// On the global object, because the web process holds several copies of this module.
const shared = globalThis as { undertoneLogFields?: AsyncLocalStorage<LogFields> };
const scope = (shared.undertoneLogFields ??= new AsyncLocalStorage());

export function withLogFields<T>(fields: LogFields, work: () => T): T {
  return scope.run(fields, work);
}

export function noteUser(userId: string): void {
  const fields = scope.getStore();
  if (fields) fields.userId = userId;
}

/** For whoever meets an unexpected error, with the id that finds it in the log. */
export function unexpectedFailure(): { detail: string; requestId?: string } {
  const requestId = scope.getStore()?.requestId;
  const where = requestId ? `, under the request id ${requestId}` : "";
  return { detail: `Something went wrong on the server. Its log has the cause${where}.`, requestId };
}

function chosenLevel(): string {
  const level = process.env.UNDERTONE_LOG;
  if (!level) return "warn";
  if (["debug", "info", "warn", "error"].includes(level)) return level;
  throw new ExpectedError("invalid", `UNDERTONE_LOG is "${level}". It may be debug, info, warn or error.`);
}

/** JSON lines on standard error, which leaves standard output to a command's results. */
export const log = pino(
  {
    level: chosenLevel(),
    timestamp: pino.stdTimeFunctions.isoTime,
    formatters: { level: (level) => ({ level }) },
    mixin: () => ({ ...scope.getStore() }),
    // `redacted` has made it a plain object by then.
    serializers: { err: (error: unknown) => error },
    hooks: {
      logMethod(given, write) {
        write.apply(this, redacted(given) as typeof given);
      },
    },
  },
  process.stderr,
);

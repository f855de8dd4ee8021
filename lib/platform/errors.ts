const HTTP_STATUS = {
  invalid: 400,
  signed_out: 401,
  forbidden: 403,
  not_found: 404,
  conflict: 409,
  too_large: 413,
  unfinished: 422,
  too_many: 429,
  unavailable: 503,
  database_down: 503,
  disk_full: 507,
} as const;

export type ErrorCode = keyof typeof HTTP_STATUS;

/** A failure that a user can act on. Its message is shown as it is, so it names the place and the cause. */
export class ExpectedError extends Error {
  override readonly name = "ExpectedError";

  constructor(
    readonly code: ErrorCode,
    message: string,
    /** Extra members of the HTTP problem body. */
    readonly details: Readonly<Record<string, unknown>> = {},
  ) {
    super(message);
  }

  get status(): number {
    return HTTP_STATUS[this.code];
  }
}

/** By name, not `instanceof`: Next bundles a copy of this module for each of its layers. */
export function isExpectedError(error: unknown): error is ExpectedError {
  return error instanceof Error && error.name === "ExpectedError";
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** The `code` of a system or driver error: `ENOENT`, `ECONNREFUSED`, `P2002`. */
export function codeOf(error: unknown): string | undefined {
  return error instanceof Error && "code" in error && typeof error.code === "string" ? error.code : undefined;
}

/** Prisma throws its adapter's error as it is, or inside one of its own. */
interface PrismaError extends Error {
  cause?: { kind?: unknown; originalCode?: unknown };
  meta?: { driverAdapterError?: PrismaError };
}

/** Its own code, and under one of Prisma's, the adapter's kind of failure and Postgres's code. */
export function codesIn(error: unknown): string[] {
  if (!(error instanceof Error)) return [];
  const { cause } = (error as PrismaError).meta?.driverAdapterError ?? (error as PrismaError);
  return [codeOf(error), cause?.kind, cause?.originalCode].filter((code) => typeof code === "string");
}

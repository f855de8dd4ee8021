import { STATUS_CODES } from "node:http";
import { asExpectedError } from "@/lib/platform/faults";
import { log, unexpectedFailure } from "@/lib/platform/log";

function problem(status: number, members: Record<string, unknown>): Response {
  return Response.json(
    { type: "about:blank", title: STATUS_CODES[status], status, ...members },
    { status, headers: { "content-type": "application/problem+json", "cache-control": "no-store" } },
  );
}

/** Every failure of the API, in the shape of RFC 9457. */
export function problemResponse(error: unknown, request: Request): Response {
  const expected = asExpectedError(error);
  if (!expected) {
    if (!request.signal.aborted) log.error({ err: error }, "A request failed");
    return problem(500, { code: "internal", ...unexpectedFailure() });
  }
  const { status, details, code, message } = expected;
  const response = problem(status, { ...details, code, detail: message });
  if (typeof details.retryAfter === "number") response.headers.set("retry-after", String(details.retryAfter));
  return response;
}

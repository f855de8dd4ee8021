import { STATUS_CODES } from "node:http";
import { asExpectedError } from "@/lib/platform/faults";
import { log } from "@/lib/platform/log";

function problem(status: number, members: Record<string, unknown>): Response {
  return Response.json(
    { type: "about:blank", title: STATUS_CODES[status], status, ...members },
    { status, headers: { "content-type": "application/problem+json", "cache-control": "no-store" } },
  );
}

/** Every failure of the API, in the shape of RFC 9457. */
export function problemResponse(error: unknown, request: Request): Response {
  const expected = asExpectedError(error);
  if (expected) {
    return problem(expected.status, { ...expected.details, code: expected.code, detail: expected.message });
  }
  if (!request.signal.aborted) {
    log.error(
      { err: error, method: request.method, path: new URL(request.url).pathname },
      "A request failed",
    );
  }
  return problem(500, {
    code: "internal",
    detail: "Something went wrong on the server. Its log has the cause.",
  });
}

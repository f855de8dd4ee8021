import type { z } from "zod";
import { ExpectedError, messageOf } from "@/lib/platform/errors";

const MAX_JSON_BYTES = 1024 * 1024;

/** Browsers send the sign-in cookie with another site's requests too, but they say whose they are. */
export function requireSameOrigin(request: Request): void {
  const origin = request.headers.get("origin");
  if (request.method === "GET" || request.method === "HEAD" || origin === null) return;
  const host = request.headers.get("x-forwarded-host") ?? request.headers.get("host");
  if (!URL.canParse(origin) || new URL(origin).host !== host) {
    throw new ExpectedError("forbidden", "This request comes from another site.");
  }
}

/** The whole body, refused as soon as it passes `maxBytes`. `what` starts the refusal: "A subtitle file". */
export async function readBytes(request: Request, maxBytes: number, what: string): Promise<Uint8Array> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  const reader = request.body?.getReader();
  for (let next = await reader?.read(); next && !next.done; next = await reader?.read()) {
    size += next.value.length;
    if (size > maxBytes) {
      throw new ExpectedError(
        "too_large",
        `${what} may be ${Math.round(maxBytes / 1024 / 1024)} MB at most.`,
      );
    }
    chunks.push(next.value);
  }
  return Buffer.concat(chunks);
}

export async function readJson(request: Request): Promise<unknown> {
  const text = new TextDecoder().decode(await readBytes(request, MAX_JSON_BYTES, "A request"));
  try {
    return text.trim() === "" ? {} : JSON.parse(text);
  } catch (error) {
    throw new ExpectedError("invalid", `The request's body is not JSON: ${messageOf(error)}`);
  }
}

export function parsed<T>(schema: z.ZodType<T>, input: unknown): T {
  const result = schema.safeParse(input);
  if (result.success) return result.data;
  const errors = result.error.issues.map(({ path, message }) => ({ field: path.join("."), message }));
  const lines = errors.slice(0, 5).map(({ field, message }) => (field ? `${field}: ${message}` : message));
  throw new ExpectedError("invalid", lines.join("\n"), { errors: errors.slice(0, 50) });
}

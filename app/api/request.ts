import type { z } from "zod";
import { ExpectedError, messageOf } from "@/lib/platform/errors";

const MAX_JSON_BYTES = 1024 * 1024;
const MAX_JSON_DEPTH = 64;

function isFromElsewhere({ headers }: Request): boolean {
  // The browser's own word, which holds whatever a proxy does to Host. It gives it on HTTPS and on localhost.
  const site = headers.get("sec-fetch-site");
  if (site !== null) return site !== "same-origin" && site !== "none";
  const origin = headers.get("origin");
  if (origin === null) return false;
  const host = headers.get("x-forwarded-host")?.split(",")[0] ?? headers.get("host");
  return !URL.canParse(origin) || new URL(origin).host !== host;
}

/** Browsers send cookies with another site's requests too, but they say whose they are. A script says nothing. */
export function requireSameOrigin(request: Request): void {
  if (isFromElsewhere(request)) throw new ExpectedError("forbidden", "This request comes from another site.");
}

/** The whole body, refused as soon as it passes `maxBytes`. `what` starts the refusal: "A subtitle file". */
export async function readBytes(request: Request, maxBytes: number, what: string): Promise<Uint8Array> {
  function requireRoomFor(size: number): void {
    if (size <= maxBytes) return;
    const most = maxBytes < 2 ** 20 ? `${maxBytes / 1024} kB` : `${Math.round(maxBytes / 2 ** 20)} MB`;
    throw new ExpectedError("too_large", `${what} may be ${most} at most.`);
  }
  requireRoomFor(Number(request.headers.get("content-length")) || 0);
  const chunks: Uint8Array[] = [];
  let size = 0;
  const reader = request.body?.getReader();
  for (let next = await reader?.read(); next && !next.done; next = await reader?.read()) {
    size += next.value.length;
    requireRoomFor(size);
    chunks.push(next.value);
  }
  return Buffer.concat(chunks);
}

function isDeeperThan(levels: number, value: unknown): boolean {
  if (typeof value !== "object" || value === null) return false;
  return levels === 0 || Object.values(value).some((inner) => isDeeperThan(levels - 1, inner));
}

function parseJson(text: string): unknown {
  try {
    return text.trim() === "" ? {} : JSON.parse(text);
  } catch (error) {
    throw new ExpectedError("invalid", `The request's body is not JSON: ${messageOf(error)}`);
  }
}

export async function readJson(request: Request): Promise<unknown> {
  const json = parseJson(new TextDecoder().decode(await readBytes(request, MAX_JSON_BYTES, "A request")));
  // JSON.parse takes any depth, but whatever walks the value afterwards would run out of stack.
  if (isDeeperThan(MAX_JSON_DEPTH, json)) {
    throw new ExpectedError("invalid", `The request's body is nested over ${MAX_JSON_DEPTH} deep.`);
  }
  return json;
}

export function parsed<T>(schema: z.ZodType<T>, input: unknown): T {
  const result = schema.safeParse(input);
  if (result.success) return result.data;
  const errors = result.error.issues.map(({ path, message }) => ({ field: path.join("."), message }));
  const lines = errors.slice(0, 5).map(({ field, message }) => (field ? `${field}: ${message}` : message));
  throw new ExpectedError("invalid", lines.join("\n"), { errors: errors.slice(0, 50) });
}

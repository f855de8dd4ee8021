import type { IncomingMessage, ServerResponse } from "node:http";
import { promisify } from "node:util";
import { gzip } from "node:zlib";
import { NextRequest } from "next/server";
import { addShortcut } from "@/lib/platform/http/shortcuts";
import type { Endpoint } from "./endpoint";

/** Anything smaller fits one packet as it is. */
const COMPRESS_FROM_BYTES = 1024;
const TAKES_GZIP = /\bgzip\b(?!\s*;\s*q=0(?![.\d]*[1-9]))/i;

const compress = promisify(gzip);

function asNextRequest(request: IncomingMessage, response: ServerResponse): NextRequest {
  const leaving = new AbortController();
  response.once("close", () => {
    if (!response.writableFinished) leaving.abort();
  });
  return new NextRequest(`http://localhost${request.url}`, {
    method: request.method,
    headers: Object.entries(request.headers).map(([name, value]): [string, string] => [name, String(value)]),
    // Node's Request reads any async iterable, which the DOM's types do not know.
    body: request as unknown as BodyInit,
    duplex: "half",
    signal: leaving.signal,
  });
}

/**
 * For a POST that annotators wait on, and that answers with JSON. Next's router costs more than a save does, so once it
 * has loaded the route, the web server calls the same handler directly.
 */
export function withShortcut(route: string, handle: Endpoint): Endpoint {
  addShortcut(route, async (request, response, params) => {
    const answer = await handle(asNextRequest(request, response), { params: Promise.resolve(params) });
    const body = Buffer.from(await answer.arrayBuffer());
    for (const [name, value] of answer.headers) response.appendHeader(name, value);
    const isCompressed =
      body.length >= COMPRESS_FROM_BYTES && TAKES_GZIP.test(request.headers["accept-encoding"] ?? "");
    if (isCompressed) response.setHeader("content-encoding", "gzip");
    response.statusCode = answer.status;
    response.end(isCompressed ? await compress(body) : body);
  });
  return handle;
}

import { randomUUID } from "node:crypto";
import type { IncomingMessage, RequestListener, ServerResponse } from "node:http";
import { isExpectedError } from "../errors";
import { log, type LogFields, withLogFields } from "../log";
import { ADDRESS_HEADER, clientAddress } from "./client-address";
import { policyOf, protectiveHeaders, type Resource, resourceAt } from "./headers";
import { countRequest } from "./rate-limit";

export interface FrontOptions {
  isDev: boolean;
  /** How many stand before this process. */
  proxies: number;
}

type Site = (request: IncomingMessage, response: ServerResponse) => Promise<void>;

const REQUEST_ID = /^[\w.:=-]{8,128}$/;
const LINK_PAGE = /^\/(?:join|reset|study)\//;
const WORD_OR_ID = /^(?:[a-z_.-]{0,24}\d?|\d{1,6}|[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12})$/;

function headerOf(request: IncomingMessage, name: string): string | undefined {
  return request.headers[name]?.toString();
}

/** Only words and ids are kept, so that a link's secret stays out even when the link is mistyped. */
function routeOf(path: string): string {
  const segments = path.slice(0, 300).split("/");
  return segments.map((segment) => (WORD_OR_ID.test(segment) ? segment : "*")).join("/");
}

function levelOf(status: number, resource: Resource): "error" | "info" | "debug" {
  if (status === 500) return "error";
  return resource === "script" ? "debug" : "info";
}

function protect(
  request: IncomingMessage,
  response: ServerResponse,
  resource: Resource,
  isDev: boolean,
): void {
  // Believed from anyone: a sender who lies about it only makes their own cookies stricter.
  const isHttps = /^https\b/i.test(headerOf(request, "x-forwarded-proto") ?? "");
  request.headers["x-forwarded-proto"] = isHttps ? "https" : "http";
  for (const [name, value] of protectiveHeaders(resource, isHttps)) response.setHeader(name, value);
  const policy = policyOf(resource, isDev);
  response.setHeader("content-security-policy", policy);
  // Next reads the nonce for its scripts from the request.
  request.headers["content-security-policy"] = policy;
}

function answerPlainly(response: ServerResponse, status: number, text: string, headers = {}): void {
  response.writeHead(status, { "content-type": "text/plain; charset=utf-8", ...headers }).end(`${text}\n`);
}

function fail(response: ServerResponse, error: unknown): void {
  if (isExpectedError(error) && error.code === "too_many") {
    answerPlainly(response, error.status, error.message, { "retry-after": error.details.retryAfter });
    return;
  }
  log.error({ err: error }, "A request failed");
  response.destroy();
}

/**
 * What every request passes before the site has it: it gets an id, a sender's address, protective headers and a
 * line in the log. Next's proxy.ts could do the same, but cuts off a body at 10 MB.
 */
export function inFrontOf(site: Site, { isDev, proxies }: FrontOptions): RequestListener {
  return (request, response) => {
    const started = performance.now();
    const { method, url = "/", socket } = request;
    const [path = ""] = url.split("?", 1);
    const resource = resourceAt(path);
    const givenId = headerOf(request, "x-request-id") ?? "";
    const requestId = REQUEST_ID.test(givenId) ? givenId : randomUUID();
    const fields: LogFields = { requestId };
    const address = clientAddress(socket.remoteAddress ?? "", headerOf(request, "x-forwarded-for"), proxies);

    request.headers[ADDRESS_HEADER] = address;
    response.setHeader("x-request-id", requestId);
    protect(request, response, resource, isDev);

    response.once("close", () => {
      const status = response.headersSent ? response.statusCode : undefined;
      const level = levelOf(status ?? 0, resource);
      if (!log.isLevelEnabled(level)) return;
      const line = {
        method,
        route: routeOf(path),
        status,
        ms: Number((performance.now() - started).toFixed(1)),
      };
      const message = response.writableFinished ? "A request was answered" : "A request was broken off";
      withLogFields(fields, () => log[level](line, message));
    });

    async function pass(): Promise<void> {
      // No page takes a body, so none is read. The development server has routes of its own.
      if (resource !== "data" && method !== "GET" && method !== "HEAD" && !isDev) {
        answerPlainly(response, 405, "This address can only be read.", { allow: "GET, HEAD" });
        return;
      }
      if (LINK_PAGE.test(path)) await countRequest("address", address);
      await site(request, response);
    }
    withLogFields(fields, () => void pass().catch((error: unknown) => fail(response, error)));
  };
}

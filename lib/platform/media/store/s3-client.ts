import { createHash } from "node:crypto";
import http, { type IncomingMessage } from "node:http";
import https from "node:https";
import { text } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import aws4 from "aws4";
import { XMLParser } from "fast-xml-parser";
import { z } from "zod";
import { codeOf, ExpectedError, isExpectedError, messageOf } from "@/lib/platform/errors";
import { isOutage, outage } from "@/lib/platform/jobs/outage";
import type { S3Settings } from "./s3-settings";

export interface S3Request {
  method: "GET" | "HEAD" | "PUT" | "POST" | "DELETE";
  /** Without the prefix. None means the bucket itself. */
  key?: string;
  query?: Record<string, string>;
  headers?: Record<string, string>;
  body?: readonly Uint8Array[];
  /** Error codes that are an answer, and not a failure. */
  expecting?: readonly string[];
}

export type S3Reply = { response: IncomingMessage } | { refusal: string };

/** A connection that is silent for this long is closed, whichever side has stalled. */
const SILENCE_MS = 30_000;
/** S3 asks its clients to repeat a request after a 500 or a 503. */
const PAUSES_MS = [100, 400, 1_500];
const CERTIFICATE_FAULT = /CERT|SELF_SIGNED|UNABLE_TO_VERIFY/;

const KEYS = "Check UNDERTONE_S3_ACCESS_KEY_ID and UNDERTONE_S3_SECRET_ACCESS_KEY.";
const REGION = "It is in another region. Check UNDERTONE_S3_REGION and UNDERTONE_S3_ENDPOINT.";
const TOKEN = "The session token is wrong or has expired. Renew UNDERTONE_S3_SESSION_TOKEN.";
const ADVICE: Partial<Record<string, string>> = {
  NoSuchBucket: "There is no such bucket. Create it, or correct UNDERTONE_S3_BUCKET.",
  InvalidAccessKeyId: `The store does not know this access key. ${KEYS}`,
  SignatureDoesNotMatch: `The secret key does not fit the access key. ${KEYS}`,
  AccessDenied: `The key needs the right to list, read, write and delete there. ${KEYS}`,
  AuthorizationHeaderMalformed: REGION,
  PermanentRedirect: REGION,
  TemporaryRedirect: REGION,
  ExpiredToken: TOKEN,
  InvalidToken: TOKEN,
  RequestTimeTooSkewed: "This machine's clock is far from the store's. Set it right.",
};

const parser = new XMLParser({
  parseTagValue: false,
  isArray: (tag) => tag === "Contents",
});
const errorSchema = z.object({ Error: z.object({ Code: z.string() }) });

/** Undefined where the body is not this, or not XML. */
function parseXml<T>(body: string, schema: z.ZodType<T>): T | undefined {
  try {
    return schema.parse(parser.parse(body));
  } catch {
    return undefined;
  }
}

export function addressOf(settings: S3Settings, { key, query }: Pick<S3Request, "key" | "query">): URL {
  const { endpoint, bucket, prefix, isPathStyle } = settings;
  const address = new URL(endpoint);
  if (!isPathStyle) address.hostname = `${bucket}.${endpoint.hostname}`;
  const parts = [...(isPathStyle ? [bucket] : []), ...(key === undefined ? [] : (prefix + key).split("/"))];
  address.pathname = parts.map(encodeURIComponent).join("/");
  address.search = Object.entries(query ?? {})
    .map(([name, value]) => `${name}=${encodeURIComponent(value)}`)
    .join("&");
  return address;
}

/** Signs and sends requests to the one address in the settings. It follows no redirect. */
export class S3Client {
  readonly name: string;

  constructor(private readonly settings: S3Settings) {
    const { bucket, prefix, endpoint } = settings;
    this.name = `the bucket ${`${bucket}/${prefix}`.slice(0, -1)} at ${endpoint.origin}`;
  }

  /** The caller reads or destroys the response. */
  stream(request: S3Request): Promise<S3Reply> {
    return this.patiently(() => this.attempt(request));
  }

  /** For a request whose answer is in its headers. Undefined after a refusal that was expected. */
  async send(request: S3Request): Promise<IncomingMessage["headers"] | undefined> {
    const reply = await this.stream(request);
    return "response" in reply ? reply.response.resume().headers : undefined;
  }

  xml<T>(request: S3Request, schema: z.ZodType<T>): Promise<T> {
    return this.patiently(async () => {
      const reply = await this.attempt(request);
      const body = "response" in reply ? await text(reply.response) : "";
      const value = parseXml(body, schema);
      if (value !== undefined) return value;
      // Completing an upload can fail after its status has gone out as 200.
      throw this.failure(body.includes("<Code>InternalError<") ? 500 : 200, body);
    });
  }

  unreachable(error: unknown): ExpectedError {
    const cause = codeOf(error) ?? messageOf(error);
    const cannot = `Cannot reach ${this.name} (${cause}).`;
    if (CERTIFICATE_FAULT.test(cause)) {
      const advice = "Its certificate is not trusted. Name your own authority's in NODE_EXTRA_CA_CERTS.";
      return new ExpectedError("unavailable", `${cannot} ${advice}`);
    }
    return outage(`${cannot} Check that the store is running, and UNDERTONE_S3_ENDPOINT.`);
  }

  /** For an answer that no S3 store gives. */
  foreign(status = 200): ExpectedError {
    const advice = "What answers there is not an S3 store. Check UNDERTONE_S3_ENDPOINT.";
    return new ExpectedError("unavailable", `Cannot use ${this.name} (HTTP ${status}). ${advice}`);
  }

  private async patiently<T>(work: () => Promise<T>): Promise<T> {
    for (let tries = 0; ; tries++) {
      try {
        return await work();
      } catch (error) {
        const failure = isExpectedError(error) ? error : this.unreachable(error);
        const pause = PAUSES_MS[tries];
        // After a long silence, more tries would only keep someone waiting for the same news.
        if (pause === undefined || !isOutage(failure) || codeOf(error) === "ETIMEDOUT") throw failure;
        await sleep(pause);
      }
    }
  }

  private async attempt(request: S3Request): Promise<S3Reply> {
    const response = await this.exchange(request);
    const status = response.statusCode ?? 0;
    if (status < 300) return { response };
    const body = await text(response);
    const refusal = parseXml(body, errorSchema)?.Error.Code;
    if (refusal !== undefined && request.expecting?.includes(refusal)) return { refusal };
    throw this.failure(status, body);
  }

  private failure(status: number, body: string): ExpectedError {
    const code = parseXml(body, errorSchema)?.Error.Code;
    const cannot = `Cannot use ${this.name} (${code ?? `HTTP ${status}`}).`;
    if ([500, 502, 503, 504, 408, 429].includes(status) || code === "RequestTimeout") {
      return outage(`${cannot} The store is failing, full or too busy.`);
    }
    if (code === undefined) return this.foreign(status);
    return new ExpectedError("unavailable", `${cannot} ${ADVICE[code] ?? "The store refused the request."}`);
  }

  /** Not `fetch`, which Next wraps in its cache, and which has no limit on silence that a request can set. */
  private exchange({ method, headers, body = [], ...place }: S3Request): Promise<IncomingMessage> {
    const { region, credentials } = this.settings;
    const address = addressOf(this.settings, place);
    const length = body.reduce((sum, chunk) => sum + chunk.length, 0);
    const signed = aws4.sign(
      {
        service: "s3",
        region,
        method,
        host: address.host,
        path: address.pathname + address.search,
        headers: {
          ...headers,
          ...(method === "PUT" || method === "POST" ? { "Content-Length": length } : {}),
          // The store checks this, so what arrives damaged is refused.
          "X-Amz-Content-Sha256": body
            .reduce((sum, chunk) => sum.update(chunk), createHash("sha256"))
            .digest("hex"),
        },
      },
      credentials,
    );
    return new Promise((resolve, reject) => {
      const options = { method, headers: signed.headers, timeout: SILENCE_MS };
      const request = (address.protocol === "https:" ? https : http).request(address, options, resolve);
      request.on("error", reject);
      request.on("timeout", () =>
        request.destroy(Object.assign(new Error("No answer"), { code: "ETIMEDOUT" })),
      );
      for (const chunk of body) request.write(chunk);
      request.end();
    });
  }
}

import http from "node:http";
import https from "node:https";
import { text } from "node:stream/consumers";

export interface HttpAnswer {
  status: number;
  headers: http.IncomingHttpHeaders;
  body: string;
}

/**
 * Not `fetch`, which gives up on a silent server after five minutes, sooner than a local model may answer, and
 * which would carry a key header along a redirect.
 */
export function post(
  url: string,
  { headers, body, signal }: { headers: Record<string, string>; body: string; signal: AbortSignal },
): Promise<HttpAnswer> {
  return new Promise((resolve, reject) => {
    const options = {
      method: "POST",
      headers: { ...headers, "content-length": Buffer.byteLength(body) },
      signal,
    };
    const request = (url.startsWith("https:") ? https : http).request(url, options, (response) => {
      const { statusCode: status = 0, headers } = response;
      text(response).then((body) => resolve({ status, headers, body }), reject);
    });
    request.on("error", reject).end(body);
  });
}

import { randomUUID } from "node:crypto";

const ON_EVERY_ANSWER = Object.entries({
  "x-content-type-options": "nosniff",
  // An invitation's address is a secret, and must not follow a link to another site.
  "referrer-policy": "same-origin",
  "cross-origin-resource-policy": "same-origin",
});

const ON_PAGES = Object.entries({
  "x-frame-options": "DENY",
  "permissions-policy": "camera=(), microphone=(), geolocation=()",
});

/** Browsers heed these on HTTPS alone. */
const ON_HTTPS = Object.entries({
  "strict-transport-security": "max-age=31536000",
  "cross-origin-opener-policy": "same-origin",
});

/** Whatever an answer or a stored file holds, a browser that opens it runs and fetches nothing. */
const DATA_POLICY = "default-src 'none'; frame-ancestors 'none'; sandbox";

/** A worker obeys the policy of its own script, and loads the rest of its code from beside it. */
const SCRIPT_POLICY = "default-src 'none'; script-src 'self'; frame-ancestors 'none'";

function pagePolicy(isDev: boolean): string {
  const nonce = randomUUID().replaceAll("-", "");
  return [
    "default-src 'none'",
    // React's development build evaluates code, to show the server's stack traces.
    `script-src 'nonce-${nonce}' 'strict-dynamic'${isDev ? " 'unsafe-eval'" : ""}`,
    // React, Radix and video.js write inline styles. No other directive lets a style reach another host.
    "style-src 'self' 'unsafe-inline'",
    "img-src 'self' data: blob:",
    "media-src 'self' blob:",
    "font-src 'self'",
    "connect-src 'self'",
    "worker-src 'self'",
    "form-action 'self'",
    "base-uri 'none'",
    "frame-ancestors 'none'",
  ].join("; ");
}

export type Resource = "page" | "script" | "data";

export function resourceAt(path: string): Resource {
  if (path.startsWith("/_next/static/")) return "script";
  return path.startsWith("/api/") || path === "/icon.svg" ? "data" : "page";
}

export function policyOf(resource: Resource, isDev: boolean): string {
  if (resource === "page") return pagePolicy(isDev);
  return resource === "script" ? SCRIPT_POLICY : DATA_POLICY;
}

/** All but the content security policy. */
export function protectiveHeaders(resource: Resource, isHttps: boolean): [string, string][] {
  return [...ON_EVERY_ANSWER, ...(resource === "page" ? ON_PAGES : []), ...(isHttps ? ON_HTTPS : [])];
}

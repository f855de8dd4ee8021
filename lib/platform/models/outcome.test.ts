import { expect, it } from "vitest";
import { outcomeOfFailure } from "./outcome";

const error = (message: string) => JSON.stringify({ error: { message } });

it.each([
  [429, error("Request too large for gpt-4o on tokens per min (TPM): Limit 30000"), "too_large"],
  [400, error("At most 1 image(s) may be provided in one request."), "too_large"],
  [400, error("This model's maximum context length is 8192 tokens."), "too_large"],
  [413, "<html>Request Entity Too Large</html>", "too_large"],
  [402, error("Insufficient Balance"), "no_quota"],
  [400, error("Model Not Exist"), "unknown_model"],
  [502, "<html>Bad Gateway</html>", "server_error"],
  [200, error("Provider returned error"), "server_error"],
  [200, "<html>Sign in</html>", "wrong_address"],
  [301, "", "wrong_address"],
  [422, error("Something else"), "rejected"],
])("takes %i %s for %s", (status, body, kind) => {
  expect(outcomeOfFailure({ status, body, headers: {} }, undefined).kind).toBe(kind);
});

it.each([
  [{ "retry-after": "7" }, "", 7000],
  [{ "retry-after": "7", "retry-after-ms": "6500" }, "", 6500],
  [{}, '{"error": {"details": [{"retryDelay": "34s"}]}}', 34_000],
  [{ "retry-after": "soon" }, "", undefined],
])("reads the wait from %j %s", (headers, body, retryAfterMs) => {
  expect(outcomeOfFailure({ status: 429, body, headers }, undefined)).toMatchObject({ retryAfterMs });
});

it.each([
  ["sk-Zq7Lw2Xv9Rk4Tb6N", "Wrong key: sk-Zq7***********Tb6N", "Wrong key: [key]"],
  ["sk-Zq7Lw2Xv9+k4Tb6N", "Wrong key=sk-Zq7Lw2Xv9%2Bk4Tb6N here", "Wrong [key] here"],
  ["e", "The key 'e' is refused", "The key '[key]' is refused"],
])("hides the key %s however it is echoed", (key, said, shown) => {
  expect(outcomeOfFailure({ status: 401, body: error(said), headers: {} }, key)).toMatchObject({
    message: `The provider refused the key. (HTTP 401: ${shown})`,
  });
});

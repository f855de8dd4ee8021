import { readFileSync } from "node:fs";
import path from "node:path";
import { describe, expect, it, onTestFinished } from "vitest";
import { type Play, type ProviderKind, startProviderServer } from "@/testing/provider-server";
import { callerOf } from "./call";
import type { ModelOptions } from "./limits";
import type { ModelRequest, Part } from "./request";

const KINDS = [
  ["openai", "gpt-5"],
  ["gemini", "gemini-3-pro"],
  ["anthropic", "claude-opus-4-6"],
  ["compatible", "qwen3-vl"],
] as const;
const SCHEMA = {
  type: "object",
  properties: { mood: { type: "string" } },
  required: ["mood"],
  additionalProperties: false,
} satisfies ModelRequest["schema"];
const VIDEO = readFileSync(path.join(import.meta.dirname, "../../../samples/clips/closing-time.mp4"));

/** As much of a JPEG as a provider reads to learn its size. */
function images(count: number, size = 64, padding = 0): Part[] {
  const header = [0xff, 0xd8, 0xff, 0xc0, 0, 7, 8, 0, 36, size >> 8, size & 0xff];
  const jpeg = Buffer.concat([Buffer.from(header), Buffer.alloc(padding), Buffer.from([0xff, 0xd9])]);
  return Array.from({ length: count }, () => ({ jpeg, size }));
}

async function modelAt(provider: ProviderKind, modelId: string, options: ModelOptions = {}) {
  const plays: (Play | Promise<Play>)[] = [];
  const server = await startProviderServer({ key: "k-123456", reply: () => plays.shift() ?? "Glad." });
  onTestFinished(() => server.close());
  const address = provider === "compatible" ? server.compatibleUrl : server.url;
  const caller = callerOf({ id: "", provider, modelId, address, options, key: () => "k-123456" });
  function call(request: Partial<ModelRequest> = {}, play?: Play | Promise<Play>) {
    if (play) plays.push(play);
    const whole = { system: "Be brief.", parts: [{ text: "How is she?" }], ...request };
    return caller({ request: whole, outputTokens: 2000, signal: new AbortController().signal });
  }
  return { call, calls: server.calls };
}

describe.each(KINDS)("%s", (provider, modelId) => {
  it("is held to a shape only where the request has one, and counts tokens", async () => {
    const { call, calls } = await modelAt(provider, modelId, { temperature: 0 });
    expect(await call({}, { text: "Glad.", inputTokens: 7 })).toMatchObject({
      ...{ kind: "reply", finish: "complete", text: "Glad." },
      ...{ inputTokens: 7, outputTokens: 2 },
    });
    await call({ schema: SCHEMA });
    expect(calls).toMatchObject([
      { format: "none", text: "Be brief.\nHow is she?", effort: undefined, status: 200 },
      { format: "json_schema", status: 200 },
    ]);
  });

  it("has each of its failures told apart", async () => {
    const { call } = await modelAt(provider, modelId, { timeoutSeconds: 30 });
    const outcomes: [Play, object][] = [
      [
        { fail: "rate_limit", retryAfterSeconds: 7 },
        { kind: "rate_limit", retryAfterMs: 7000 },
      ],
      [{ fail: "no_quota" }, { kind: "no_quota" }],
      [{ fail: "overloaded" }, { kind: "server_error" }],
      [{ fail: "server_error" }, { kind: "server_error" }],
      [{ hangUp: true }, { kind: "server_error" }],
      [{ fail: "bad_key" }, { kind: "bad_key" }],
      [{ fail: "unknown_model" }, { kind: "unknown_model" }],
      [{ fail: "too_large" }, { kind: "too_large" }],
      [{ fail: "invalid" }, { kind: "rejected" }],
      [{ status: 200, body: "<html>Sign in</html>" }, { kind: "wrong_address" }],
      [{ text: "Gl", finish: "cut_off" }, { finish: "cut_off" }],
      [{ text: "No.", finish: "refused" }, { finish: "refused" }],
      [{ text: "", finish: "blocked" }, { finish: provider === "gemini" ? "blocked" : "refused" }],
      [{ text: "" }, { finish: "complete", text: "" }],
    ];
    for (const [play, outcome] of outcomes)
      expect(await call({}, play), JSON.stringify(play)).toMatchObject(outcome);
  });

  it("is given up on when it stays silent", async () => {
    const { call } = await modelAt(provider, modelId, { timeoutSeconds: 0.05 });
    expect(await call({}, new Promise(() => undefined))).toMatchObject({ kind: "timeout" });
  });

  it("is not sent a request over its size", async () => {
    const { call, calls } = await modelAt(provider, modelId, { maxRequestMegabytes: 1 });
    expect(await call({ parts: images(1, 64, 760_000) })).toMatchObject({ kind: "too_large" });
    expect(calls).toEqual([]);
  });

  it("takes video only if it is Gemini", async () => {
    const { call, calls } = await modelAt(provider, modelId);
    const { kind } = await call({ parts: [{ video: VIDEO, mediaType: "video/mp4" }] });
    const arrived = calls.flatMap(({ videos = [] }) => videos.map(({ bytes }) => VIDEO.equals(bytes)));
    expect([kind, arrived]).toEqual(provider === "gemini" ? ["reply", [true]] : ["no_video", []]);
  });
});

it.each([
  ["openai", "gpt-5", "high"],
  ["compatible", "qwen3-vl", "high"],
  ["gemini", "gemini-3-pro", "high"],
  ["gemini", "gemini-2.5-flash", 24_576],
  ["anthropic", "claude-opus-4-6", "high"],
  ["anthropic", "a-gateways-own-id", "high"],
  ["anthropic", "claude-sonnet-4-5", 24_576],
  ["anthropic", "claude-sonnet-4-20250514", 24_576],
] as const)("asks %s's %s for high effort as %s", async (provider, modelId, effort) => {
  const { call, calls } = await modelAt(provider, modelId);
  expect(await call({ effort: "high", schema: SCHEMA })).toMatchObject({ kind: "reply" });
  expect(calls).toMatchObject([{ effort }]);
  expect(JSON.stringify([calls[0].schema, calls[0].text])).toContain("mood");
});

it.each([
  ["openai", "gpt-5", images(500), images(501)],
  ["anthropic", "claude-opus-4-6", images(100), images(101)],
  ["anthropic", "claude-opus-4-6", images(20, 2001), images(21, 2001)],
  ["gemini", "gemini-3-pro", images(14, 64, 1e6), images(15, 64, 1e6)],
] as const)(
  "reports %s's own refusal just past its limit (%#)",
  async (provider, modelId, within, beyond) => {
    const { call } = await modelAt(provider, modelId, { maxRequestMegabytes: 100 });
    expect(await call({ parts: within })).toMatchObject({ kind: "reply" });
    expect(await call({ parts: beyond })).toMatchObject({ kind: "too_large" });
  },
);

describe("a request's own temperature", () => {
  it("takes the place of the model's", async () => {
    const { call, calls } = await modelAt("gemini", "gemini-2.5-pro", { temperature: 1 });
    expect(await call({ temperature: 0 })).toMatchObject({ kind: "reply", missedTemperature: false });
    await call();
    expect(calls).toMatchObject([{ temperature: 0 }, { temperature: 1 }]);
  });

  it("is left out for a reasoning model, and the reply says so", async () => {
    const { call } = await modelAt("openai", "gpt-5");
    expect(await call({ temperature: 0 })).toMatchObject({ kind: "reply", missedTemperature: true });
  });

  it("is not sent again to a server that has refused it", async () => {
    const { call, calls } = await modelAt("compatible", "m");
    const refusal = { fail: "invalid", message: "Unsupported parameter: 'temperature'." } as const;
    expect(await call({ temperature: 0 }, refusal)).toMatchObject({ kind: "reply", missedTemperature: true });
    await call({ temperature: 0 });
    expect(calls.map(({ temperature }) => temperature)).toEqual([0, undefined, undefined]);
  });
});

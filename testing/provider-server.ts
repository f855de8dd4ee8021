import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { buffer } from "node:stream/consumers";
import { anthropic } from "./provider-dialects/anthropic";
import type { Answer, Dialect, Failure, Play, ProviderCall, ProviderKind } from "./provider-dialects/call";
import { gemini } from "./provider-dialects/gemini";
import { compatible, openai } from "./provider-dialects/openai";

export type { Failure, Play, ProviderCall, ProviderKind };

export interface ProviderScript {
  /** Without one, no key is asked for, as with a local server. */
  key?: string;
  /** Heard only for requests that have the key and keep to the provider's limits. */
  reply: (call: ProviderCall) => Play | Promise<Play>;
}

export interface ProviderServer {
  /** A model's `baseUrl`, for any provider. Chat completions here keep to OpenAI's limits. */
  url: string;
  /** Chat completions with no limits of their own, as a lab's server has them. */
  compatibleUrl: string;
  /** Every request that could be read, those with a wrong key too. */
  calls: ProviderCall[];
  close(): Promise<void>;
}

const DIALECTS: Record<ProviderKind, Dialect<unknown>> = { openai, compatible, anthropic, gemini };

const WORDS: Record<Failure, string> = {
  rate_limit: "Rate limit reached for requests.",
  server_error: "The server had an error.",
  overloaded: "Overloaded.",
  bad_key: "Incorrect API key provided.",
  no_quota: "You exceeded your current quota, please check your plan and billing details.",
  unknown_model: "The model does not exist.",
  too_large: "The request is too large.",
  invalid: "The request is not valid.",
};

function providerAt(path: string): ProviderKind | undefined {
  if (path === "/v1/chat/completions") return "openai";
  if (path === "/local/v1/chat/completions") return "compatible";
  if (path === "/v1/messages") return "anthropic";
  return /^\/v1\/models\/.+:generateContent$/.test(path) ? "gemini" : undefined;
}

function answerTo(play: Play, call: ProviderCall, body: unknown): Answer | undefined {
  const dialect = DIALECTS[call.provider];
  if (typeof play === "string") return answerTo({ text: play }, call, body);
  if ("hangUp" in play) return undefined;
  if ("status" in play) return play;
  if ("fail" in play)
    return dialect.fail(play.fail, play.message ?? WORDS[play.fail], play.retryAfterSeconds);
  const inputTokens = play.inputTokens ?? Math.ceil(call.text.length / 4) + call.images.length * 258;
  const said = "json" in play ? { text: JSON.stringify(play.json) } : play;
  return { status: 200, body: dialect.reply({ finish: "complete", ...said, inputTokens }, body) };
}

/** Speaks the protocols of OpenAI, Gemini, Anthropic and compatible servers, on loopback. It runs no model. */
export async function startProviderServer({ key, reply }: ProviderScript): Promise<ProviderServer> {
  const calls: ProviderCall[] = [];

  async function answer(request: IncomingMessage, response: ServerResponse): Promise<Answer | undefined> {
    const { url: path = "", headers } = request;
    const raw = await buffer(request);
    const provider = providerAt(path);
    if (!provider || request.method !== "POST") return { status: 404, body: "404 page not found" };
    const dialect = DIALECTS[provider];
    const bytes = raw.length;
    let body: unknown;
    let call: ProviderCall;
    try {
      body = JSON.parse(raw.toString());
      call = { provider, headers, bytes, abandoned: false, ...dialect.read(body, { path, bytes, headers }) };
    } catch (error) {
      return dialect.fail("invalid", error instanceof Error ? error.message : WORDS.invalid);
    }
    calls.push(call);
    response.on("close", () => (call.abandoned = !response.writableEnded));

    const given = dialect.keyIn(headers);
    // Real providers echo the key that they were given.
    const refusal = { fail: "bad_key", message: `Incorrect API key provided: ${String(given)}` } as const;
    const answered = answerTo(key === undefined || given === key ? await reply(call) : refusal, call, body);
    call.status = answered?.status;
    return answered;
  }

  const server = createServer((request, response) => {
    answer(request, response).then(
      (answered) => {
        if (!answered) return void response.destroy();
        const { status, body, headers } = answered;
        response.writeHead(status, { "content-type": "application/json", ...headers });
        response.end(typeof body === "string" ? body : JSON.stringify(body));
      },
      // A 400 is not retried, so a script's failed assertion shows on the clip at once.
      (error: unknown) => response.writeHead(400).end(`The test's script failed: ${String(error)}`),
    );
  });
  await new Promise<void>((resolve) => server.listen(0, "127.0.0.1", resolve));
  const origin = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  return {
    url: `${origin}/v1`,
    compatibleUrl: `${origin}/local/v1`,
    calls,
    close() {
      server.closeAllConnections();
      return new Promise((resolve) => server.close(() => resolve()));
    },
  };
}

import { z } from "zod";
import { storableText } from "@/lib/protocols/value";
import { codeOf, messageOf } from "../errors";
import { withoutKeyParts } from "./keys";
import type { HttpAnswer } from "./transport";

/** `refused`: the model declined or was interrupted. `blocked`: a filter never let it see the request. */
export const finishSchema = z.enum(["complete", "cut_off", "refused", "blocked"]);

export interface Reply {
  kind: "reply";
  text: string;
  finish: z.infer<typeof finishSchema>;
  inputTokens?: number;
  outputTokens?: number;
  /** The request's temperature was left out or lowered. A stored reply does not say. */
  missedTemperature?: boolean;
}

const FAULTS = {
  rate_limit: "The provider's rate limit was reached.",
  server_error: "The provider failed.",
  timeout: "The provider did not answer in time.",
  unreachable: "The model's address cannot be reached.",
  bad_key: "The provider refused the key.",
  no_quota: "The account's quota or credit is spent.",
  unknown_model: "The provider knows no such model. Check the model id and the address.",
  wrong_address: "What answers at the model's address is not this provider's API. Check the address.",
  too_large: "The request is too large for this model. Use fewer or smaller frames.",
  no_schemas: "The server does not take this kind of structured output.",
  no_video: "Only Gemini takes video. Send this model frames instead.",
  rejected: "The provider rejected the request.",
} as const;

export type FaultKind = keyof typeof FAULTS;

export interface Fault {
  kind: FaultKind;
  /** Fit to show and to store: it holds no key. */
  message: string;
  retryAfterMs?: number;
}

/** Everything that a call to any provider can come to. */
export type Outcome = Reply | Fault;

export function fault(kind: FaultKind, detail?: string): Fault {
  return { kind, message: detail ? `${FAULTS[kind]} (${detail})` : FAULTS[kind] };
}

/** Someone else's words, short enough for a table cell. */
export function excerpt(text: string): string {
  const line = text.replace(/\s+/g, " ").trim();
  return storableText(line.length > 300 ? `${line.slice(0, 300)}…` : line);
}

function jsonIn(body: string): unknown {
  try {
    return JSON.parse(body);
  } catch {
    return undefined;
  }
}

const errorWordsSchema = z.union([
  z.object({ error: z.object({ message: z.string() }) }).transform((body) => body.error.message),
  z.object({ error: z.string() }).transform((body) => body.error),
  z.object({ message: z.string() }).transform((body) => body.message),
  z.object({ detail: z.string() }).transform((body) => body.detail),
]);

// Gemini words a per-minute limit just as OpenAI words a spent quota, so codes decide and not that sentence.
const NO_QUOTA =
  /insufficient_quota|billing_hard_limit|credit balance|insufficient (balance|credits)|PerDay|API usage limits/i;
const BAD_KEY = /API_KEY_INVALID|API key (not valid|expired)|invalid_api_key|authentication_error/i;
const UNKNOWN_MODEL =
  /model_not_found|invalid model|not a valid model|model\b.{0,100}\b(not found|not exist)/i;
const TOO_LARGE =
  /too large|too long|too many (images|tokens)|context[ _](length|size|window)|at most \d+ image|payload size|exceeds? (the )?max/i;
const FILTERED = /content_policy_violation|content_filter|invalid_prompt/;
const NO_SCHEMAS = /response_format|json_schema/i;

function kindOf({ status, body }: HttpAnswer): FaultKind {
  if (status === 402 || NO_QUOTA.test(body)) return "no_quota";
  if (status === 401 || BAD_KEY.test(body)) return "bad_key";
  // OpenAI answers 429 to a request that alone exceeds a minute's tokens, which no wait can help.
  if (status === 429) return /request too large/i.test(body) ? "too_large" : "rate_limit";
  if (status === 408 || status >= 500) return "server_error";
  if (status === 404 || UNKNOWN_MODEL.test(body)) return "unknown_model";
  if (status === 403) return "bad_key";
  if (status === 413 || TOO_LARGE.test(body)) return "too_large";
  // Gateways report the failure of the provider behind them with a 200.
  if (status < 300 && errorWordsSchema.safeParse(jsonIn(body)).success) return "server_error";
  if (status < 400 || status === 405) return "wrong_address";
  return NO_SCHEMAS.test(body) ? "no_schemas" : "rejected";
}

function retryAfterMs({ headers, body }: HttpAnswer): number | undefined {
  const header = headers["retry-after"] ?? "";
  const candidates = [
    Number(headers["retry-after-ms"]),
    header === "" ? NaN : Number(header) * 1000,
    Date.parse(header) - Date.now(),
    // Gemini puts it in the body.
    Number(/"retryDelay":\s*"([\d.]+)s"/.exec(body)?.[1]) * 1000,
  ];
  return candidates.find(Number.isFinite);
}

/** For an answer that holds no reply. */
export function outcomeOfFailure(answer: HttpAnswer, key: string | undefined): Outcome {
  const plainBody = /^\s*[<{[]/.test(answer.body) ? "" : answer.body;
  const said = errorWordsSchema.safeParse(jsonIn(answer.body)).data ?? plainBody;
  const words = excerpt(withoutKeyParts(said, key));
  if (answer.status === 400 && FILTERED.test(answer.body)) {
    return { kind: "reply", finish: "blocked", text: words };
  }
  const detail = words ? `HTTP ${answer.status}: ${words}` : `HTTP ${answer.status}`;
  return { ...fault(kindOf(answer), detail), retryAfterMs: retryAfterMs(answer) };
}

const NETWORK_CAUSES: Readonly<Record<string, string>> = {
  ECONNREFUSED: "nothing is listening there",
  ENOTFOUND: "its host name is unknown",
  EAI_AGAIN: "its host name cannot be looked up",
  ETIMEDOUT: "the connection timed out",
  EPROTO: "it does not speak HTTPS",
};

/** For a request that got no answer. Leads read the message, so it names no address. */
export function faultOfNetwork(error: unknown, key: string | undefined): Fault {
  const code = codeOf(error);
  if (code === "ECONNRESET" || code === "EPIPE") return fault("server_error", "it dropped the connection");
  if (code === undefined) return fault("unreachable", excerpt(withoutKeyParts(messageOf(error), key)));
  return fault("unreachable", NETWORK_CAUSES[code] ?? code);
}

const blockedPromptSchema = z.object({
  promptFeedback: z.object({ blockReason: z.string().regex(/^(?!.*UNSPECIFIED)./) }),
});
const refusalSchema = z.object({
  choices: z.tuple([z.object({ message: z.object({ refusal: z.string().min(1) }) })]),
});

/** `reason` is the SDK's word for why the reply ended. */
export function finishOf(reason: string, answerBody: string): Reply["finish"] {
  const body = jsonIn(answerBody);
  if (blockedPromptSchema.safeParse(body).success) return "blocked";
  if (reason === "content-filter" || refusalSchema.safeParse(body).success) return "refused";
  return reason === "length" ? "cut_off" : "complete";
}

import { storableText } from "@/lib/protocols/value";
import { type Connection, type SdkModel, sdkModel } from "./connection";
import { effortOptions, thinksOnBudget } from "./effort";
import { withFrameRates } from "./frame-rates";
import { withoutKey } from "./keys";
import { limitsOf, type ModelOptions, PROVIDERS } from "./limits";
import { type Fault, fault, faultOfNetwork, finishOf, type Outcome, outcomeOfFailure } from "./outcome";
import { imageCount, type ModelRequest, type Part } from "./request";
import { type HttpAnswer, post } from "./transport";

const MEGABYTE = 1_000_000;

type OutputMode = NonNullable<ModelOptions["structuredOutput"]>;
type SdkCall = Parameters<SdkModel["doGenerate"]>[0];

export interface Call {
  request: ModelRequest;
  outputTokens: number;
  signal: AbortSignal;
}

/** `bytes` is the size of the request's body. */
export type Caller = (call: Call) => Promise<Outcome & { bytes: number }>;

/** What happened on the wire. Outcomes are read from this, never from the SDK's errors, which hold the request. */
interface Wire {
  bytes: number;
  answer?: HttpAnswer;
  fault?: Fault;
}

type SdkPart = Extract<SdkCall["prompt"][number], { role: "user" }>["content"][number];

function sdkPart(part: Part): SdkPart {
  if ("text" in part) return { type: "text", text: part.text };
  const [mediaType, bytes] = "jpeg" in part ? ["image/jpeg", part.jpeg] : [part.mediaType, part.video];
  return { type: "file", mediaType, data: Buffer.from(bytes).toString("base64") };
}

function sdkCall({ provider, modelId, options }: Connection, call: Call, mode: OutputMode): SdkCall {
  const { system, parts, schema, effort, temperature } = call.request;
  const shape = `Reply with one JSON object that follows this JSON Schema:\n${JSON.stringify(schema)}`;
  const instructions = mode === "json_schema" || !schema ? system : `${system}\n\n${shape}`;
  return {
    prompt: [
      // Anthropic refuses an empty one.
      ...(instructions === "" ? [] : [{ role: "system", content: instructions } as const]),
      { role: "user", content: parts.map(sdkPart) },
    ],
    responseFormat:
      mode === "none" ? undefined : { type: "json", schema: mode === "json_schema" ? schema : undefined },
    maxOutputTokens: call.outputTokens,
    temperature: temperature ?? options.temperature,
    providerOptions: effort && effortOptions(provider, modelId, effort),
    abortSignal: call.signal,
  };
}

function recordingFetch(connection: Connection, { request, signal }: Call, wire: Wire): typeof fetch {
  const limits = limitsOf(connection.provider, connection.options, imageCount(request));
  return async (url, init) => {
    if (typeof url !== "string" || typeof init?.body !== "string") throw new Error("Not a JSON request.");
    const body = withFrameRates(init.body, request);
    wire.bytes = Buffer.byteLength(body);
    if (wire.bytes > limits.maxRequestMegabytes * MEGABYTE) {
      const size = (wire.bytes / MEGABYTE).toFixed(1);
      wire.fault = fault("too_large", `${size} MB, where ${limits.maxRequestMegabytes} MB are allowed`);
      throw new Error(wire.fault.message);
    }
    const timeout = AbortSignal.timeout(limits.timeoutSeconds * 1000);
    try {
      wire.answer = await post(url, {
        headers: Object.fromEntries(new Headers(init.headers)),
        body,
        signal: AbortSignal.any([signal, timeout]),
      });
    } catch (error) {
      wire.fault = timeout.aborted
        ? fault("timeout", `${limits.timeoutSeconds} s; see the option timeoutSeconds`)
        : faultOfNetwork(error, connection.key());
      throw error;
    }
    if (wire.answer.status !== 200) throw new Error(`HTTP ${wire.answer.status}`);
    return new Response(wire.answer.body, { headers: { "content-type": "application/json" } });
  };
}

async function callOnce(connection: Connection, call: Call, mode: OutputMode, wire: Wire): Promise<Outcome> {
  const model = sdkModel(connection, recordingFetch(connection, call, wire));
  try {
    // Not `generateText`, which would parse the reply before it is stored.
    const { content, finishReason, usage, warnings } = await model.doGenerate(
      sdkCall(connection, call, mode),
    );
    const text = content.map((part) => (part.type === "text" ? part.text : "")).join("");
    const finish = finishOf(finishReason.unified, wire.answer?.body ?? "");
    const declined = finish === "refused" || finish === "blocked";
    return {
      kind: "reply",
      // A filter gives no words, only its reason: SAFETY, RECITATION.
      text: storableText(withoutKey(declined ? text || (finishReason.raw ?? "") : text, connection.key())),
      finish,
      inputTokens: usage.inputTokens.total,
      outputTokens: usage.outputTokens.total,
      missedTemperature:
        call.request.temperature !== undefined &&
        warnings.some((warning) => "feature" in warning && warning.feature === "temperature"),
    };
  } catch (error) {
    call.signal.throwIfAborted();
    if (wire.fault) return wire.fault;
    if (wire.answer) return outcomeOfFailure(wire.answer, connection.key());
    return fault(
      "rejected",
      `it could not be built: ${error instanceof Error ? error.name : "unknown error"}`,
    );
  }
}

/** It learns which structured output a compatible server has. */
function shapingCallerOf(connection: Connection): Caller {
  const chosen = connection.options.structuredOutput;
  const modes: OutputMode[] =
    chosen === undefined && connection.provider === "compatible"
      ? ["json_schema", "json_object", "none"]
      : [chosen ?? "json_schema"];
  let firstToTry = 0;
  return async (call) => {
    const { provider, modelId } = connection;
    const { parts, schema, effort } = call.request;
    if (!PROVIDERS[provider].takesVideo && parts.some((part) => "video" in part)) {
      return { ...fault("no_video"), bytes: 0 };
    }
    const wire: Wire = { bytes: 0 };
    if (!schema || (effort && thinksOnBudget(provider, modelId))) {
      return { ...(await callOnce(connection, call, "none", wire)), bytes: wire.bytes };
    }
    let outcome: Outcome = fault("no_schemas");
    for (const mode of modes.slice(firstToTry)) {
      wire.answer = undefined;
      outcome = await callOnce(connection, call, mode, wire);
      if (outcome.kind === "reply") firstToTry = modes.indexOf(mode);
      if (outcome.kind !== "no_schemas") break;
    }
    return { ...outcome, bytes: wire.bytes };
  };
}

/**
 * Makes single calls, which throw only when aborted. The SDK leaves a temperature out for the models that it knows to
 * take none; of any other, this learns it from the first refusal.
 */
export function callerOf(connection: Connection): Caller {
  const caller = shapingCallerOf(connection);
  let takesTemperature = true;
  return async (call) => {
    const { temperature, ...request } = call.request;
    if (temperature === undefined) return caller(call);
    if (takesTemperature) {
      const outcome = await caller(call);
      if (outcome.kind !== "rejected" || !/temperature/i.test(outcome.message)) return outcome;
    }
    const outcome = await caller({ ...call, request });
    if (outcome.kind !== "reply") return outcome;
    takesTemperature = false;
    return { ...outcome, missedTemperature: true };
  };
}

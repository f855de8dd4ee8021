import {
  decodeImage,
  demand,
  type Dialect,
  nodesOf,
  optionalKeysOf,
  retryAfterHeader,
  type Schema,
} from "./call";

interface Body {
  model: string;
  messages: { content: string | { text?: string; image_url?: { url: string } }[] }[];
  response_format?: {
    type: "json_schema" | "json_object";
    json_schema?: { schema: Schema; strict?: boolean };
  };
  max_tokens?: number;
  max_completion_tokens?: number;
  temperature?: number;
  reasoning_effort?: string;
}

const FAILURES = {
  rate_limit: [429, "rate_limit_exceeded"],
  server_error: [500, "server_error"],
  overloaded: [503, "server_error"],
  bad_key: [401, "invalid_api_key"],
  no_quota: [429, "insufficient_quota"],
  unknown_model: [404, "model_not_found"],
  too_large: [400, "context_length_exceeded"],
  invalid: [400, null],
} as const;

function checkStrict(schema: Schema) {
  demand(schema.type === "object", "Invalid schema: the root must be an object.");
  for (const node of nodesOf(schema)) {
    demand(!node.oneOf, "Invalid schema: oneOf is not permitted.");
    demand(optionalKeysOf(node).length === 0, "Invalid schema: every key must be required.");
    demand(
      !node.properties || node.additionalProperties === false,
      "Invalid schema: additionalProperties must be false.",
    );
  }
}

/** Chat completions, as vLLM, llama.cpp and Ollama speak them. */
export const compatible: Dialect<Body> = {
  keyIn: (headers) => headers.authorization?.replace(/^Bearer /, ""),
  read(body) {
    const parts = body.messages.flatMap(({ content }) =>
      typeof content === "string" ? [{ text: content }] : content,
    );
    const text = parts.flatMap((part) => part.text ?? []).join("\n");
    const format = body.response_format?.type ?? "none";
    demand(format !== "json_object" || /json/i.test(text), "The prompt must contain the word 'json'.");
    const images = parts.flatMap((part) => {
      if (!("image_url" in part) || !part.image_url) return [];
      const [, mediaType = "", data = ""] = /^data:([^;]+);base64,(.*)$/.exec(part.image_url.url) ?? [];
      return decodeImage(mediaType, data);
    });
    const schema = body.response_format?.json_schema?.schema;
    return {
      model: body.model,
      text,
      images,
      effort: body.reasoning_effort,
      temperature: body.temperature,
      format,
      schema,
      maxOutputTokens: body.max_completion_tokens ?? body.max_tokens,
    };
  },
  reply({ text, finish, inputTokens }, { model }) {
    const reasons = { complete: "stop", refused: "stop", cut_off: "length", blocked: "content_filter" };
    const said = finish === "refused" ? { content: null, refusal: text } : { content: text };
    return {
      id: "chatcmpl-1",
      object: "chat.completion",
      created: 1,
      model,
      choices: [{ index: 0, message: { role: "assistant", ...said }, finish_reason: reasons[finish] }],
      usage: { prompt_tokens: inputTokens, completion_tokens: Math.ceil(text.length / 4) },
    };
  },
  fail(failure, message, retryAfterSeconds) {
    const [status, code] = FAILURES[failure];
    const error = { message, type: code ?? "invalid_request_error", param: null, code };
    return { status, body: { error }, headers: retryAfterHeader(retryAfterSeconds) };
  },
};

export const openai: Dialect<Body> = {
  ...compatible,
  read(body, request) {
    const call = compatible.read(body, request);
    demand(call.images.length <= 500, "Too many images in the request.");
    demand(request.bytes <= 50e6, "The request is too large.");
    if (/^(o\d|gpt-5)/.test(body.model)) {
      demand(body.max_tokens === undefined, "Unsupported parameter: max_tokens. Use max_completion_tokens.");
      demand(body.temperature === undefined, "Unsupported parameter: temperature.");
    } else {
      demand(body.reasoning_effort === undefined, "Unrecognized request argument supplied: reasoning_effort");
    }
    const format = body.response_format?.json_schema;
    if (format?.strict) checkStrict(format.schema);
    return call;
  },
};

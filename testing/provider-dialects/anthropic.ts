import {
  decodeImage,
  demand,
  type Dialect,
  nodesOf,
  optionalKeysOf,
  retryAfterHeader,
  type Schema,
} from "./call";

interface Block {
  text?: string;
  source?: { media_type: string; data: string };
}

interface Body {
  model: string;
  max_tokens?: number;
  system?: Block[];
  messages: { content: Block[] }[];
  output_config?: { format?: { schema: Schema }; effort?: string };
  thinking?: { type: string; budget_tokens?: number };
  tool_choice?: { type: string };
  /** Older models are given the schema as a tool that they must call. */
  tools?: { name: string; input_schema: Schema }[];
}

const FAILURES = {
  rate_limit: [429, "rate_limit_error"],
  server_error: [500, "api_error"],
  overloaded: [529, "overloaded_error"],
  bad_key: [401, "authentication_error"],
  no_quota: [400, "invalid_request_error"],
  unknown_model: [404, "not_found_error"],
  too_large: [413, "request_too_large"],
  invalid: [400, "invalid_request_error"],
} as const;

const UNSUPPORTED = ["oneOf", "minimum", "maximum", "minLength", "maxLength", "maxItems"];

function checkSchema(schema: Schema) {
  const nodes = nodesOf(schema);
  const unsupported = UNSUPPORTED.find((keyword) => nodes.some((node) => keyword in node));
  demand(!unsupported, `The schema keyword ${unsupported} is not supported.`);
  const unions = nodes.filter((node) => node.anyOf ?? Array.isArray(node.type));
  demand(unions.length <= 16, "The schema has more than 16 union-typed keys.");
  demand(nodes.flatMap(optionalKeysOf).length <= 24, "The schema has more than 24 optional keys.");
}

function effortOf({ model, thinking, output_config, max_tokens = 0, tool_choice }: Body) {
  if (!thinking) return undefined;
  demand(
    (tool_choice?.type ?? "auto") === "auto",
    "Thinking may not be enabled when tool_choice forces tool use.",
  );
  const budget = thinking.budget_tokens;
  if (budget === undefined) {
    demand(
      !/claude-(3|\w+-4-[015]\b|\w+-4-\d{8})/.test(model),
      "Adaptive thinking is not supported on this model.",
    );
    return output_config?.effort;
  }
  demand(budget >= 1024 && budget < max_tokens, "budget_tokens must be at least 1024, and below max_tokens.");
  return budget;
}

export const anthropic: Dialect<Body> = {
  keyIn: (headers) => headers["x-api-key"],
  read(body, { bytes, headers }) {
    demand(headers["anthropic-version"], "anthropic-version: header is required");
    demand(body.max_tokens, "max_tokens: Field required");
    const blocks = [...(body.system ?? []), ...body.messages.flatMap((message) => message.content)];
    const images = blocks.flatMap(({ source }) =>
      source ? decodeImage(source.media_type, source.data) : [],
    );
    const maxSide = images.length > 20 ? 2000 : 8000;
    demand(bytes <= 32e6, "The request is too large.");
    demand(images.length <= 100, "Too many images: at most 100 are allowed.");
    demand(
      images.every(({ width, height }) => Math.max(width, height) <= maxSide),
      `At least one of the image dimensions exceed max allowed size: ${maxSide} pixels`,
    );
    const schema = body.output_config?.format?.schema ?? body.tools?.[0]?.input_schema;
    if (schema) checkSchema(schema);
    const text = blocks.flatMap((block) => block.text ?? []).join("\n");
    const format = schema ? "json_schema" : "none";
    const effort = effortOf(body);
    return { model: body.model, text, images, effort, schema, format, maxOutputTokens: body.max_tokens };
  },
  reply({ text, finish, inputTokens }, { model, tools }) {
    const tool = finish === "complete" && text.startsWith("{") ? tools?.[0] : undefined;
    const reasons = {
      complete: tool ? "tool_use" : "end_turn",
      cut_off: "max_tokens",
      refused: "refusal",
      blocked: "refusal",
    };
    return {
      id: "msg_1",
      type: "message",
      role: "assistant",
      model,
      content: [
        tool
          ? { type: "tool_use", id: "toolu_1", name: tool.name, input: JSON.parse(text) }
          : { type: "text", text },
      ],
      stop_reason: reasons[finish],
      usage: { input_tokens: inputTokens, output_tokens: Math.ceil(text.length / 4) },
    };
  },
  fail(failure, words, retryAfterSeconds) {
    const [status, type] = FAILURES[failure];
    const message = failure === "no_quota" ? "Your credit balance is too low to access the API." : words;
    return {
      status,
      body: { type: "error", error: { type, message } },
      headers: retryAfterHeader(retryAfterSeconds),
    };
  },
};

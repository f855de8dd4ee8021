import { decodeImage, demand, type Dialect, nodesOf, type Schema } from "./call";

interface Content {
  parts: {
    text?: string;
    inlineData?: { mimeType: string; data: string };
    videoMetadata?: { fps: number };
  }[];
}

interface Body {
  systemInstruction?: Content;
  contents: Content[];
  generationConfig?: {
    maxOutputTokens?: number;
    temperature?: number;
    responseMimeType?: string;
    responseSchema?: Schema;
    thinkingConfig?: { thinkingLevel?: string; thinkingBudget?: number };
  };
}

const FAILURES = {
  rate_limit: [429, "RESOURCE_EXHAUSTED"],
  server_error: [500, "INTERNAL"],
  overloaded: [503, "UNAVAILABLE"],
  bad_key: [400, "INVALID_ARGUMENT"],
  no_quota: [429, "RESOURCE_EXHAUSTED"],
  unknown_model: [404, "NOT_FOUND"],
  too_large: [400, "INVALID_ARGUMENT"],
  invalid: [400, "INVALID_ARGUMENT"],
} as const;

function decodeVideo(mediaType: string, base64: string, fps: number | undefined) {
  demand(fps === undefined || (fps > 0 && fps <= 24), "The fps range is (0.0, 24.0].");
  const bytes = Buffer.from(base64, "base64");
  const isMp4 = mediaType === "video/mp4" && bytes.toString("latin1", 4, 8) === "ftyp";
  const isWebm = mediaType === "video/webm" && bytes.toString("hex", 0, 4) === "1a45dfa3";
  demand(isMp4 || isWebm, "The video could not be processed.");
  return { mediaType, bytes, fps };
}

export const gemini: Dialect<Body> = {
  keyIn: (headers) => headers["x-goog-api-key"],
  read({ systemInstruction, contents, generationConfig = {} }, { path, bytes }) {
    demand(bytes <= 20e6, "Request payload size exceeds the limit.");
    const { responseSchema: schema, responseMimeType, maxOutputTokens, thinkingConfig } = generationConfig;
    const model = /models\/(.+):generateContent/.exec(path)?.[1] ?? "";
    demand(
      !(thinkingConfig?.thinkingLevel && model.includes("-2.")),
      "Thinking level is not supported for this model.",
    );
    for (const node of schema ? nodesOf(schema) : []) {
      demand(!("additionalProperties" in node || "$schema" in node), "Unknown name in response_schema.");
      demand(
        !("enum" in node && Array.isArray(node.enum) && node.enum.includes("")),
        "response_schema: enum cannot be empty.",
      );
    }
    const parts = [...(systemInstruction?.parts ?? []), ...contents.flatMap((content) => content.parts)];
    const looseFormat = responseMimeType === "application/json" ? "json_object" : "none";
    const files = parts.flatMap(({ inlineData, videoMetadata }) =>
      inlineData ? { ...inlineData, ...videoMetadata } : [],
    );
    const videos = files.filter(({ mimeType }) => mimeType.startsWith("video/"));
    return {
      model,
      text: parts.flatMap((part) => part.text ?? []).join("\n"),
      images: files
        .filter((file) => !videos.includes(file))
        .map(({ mimeType, data }) => decodeImage(mimeType, data)),
      videos: videos.map(({ mimeType, data, fps }) => decodeVideo(mimeType, data, fps)),
      temperature: generationConfig.temperature,
      effort: thinkingConfig?.thinkingLevel ?? thinkingConfig?.thinkingBudget,
      schema,
      format: schema ? "json_schema" : looseFormat,
      maxOutputTokens,
    };
  },
  reply({ text, finish, inputTokens }) {
    const usageMetadata = { promptTokenCount: inputTokens, candidatesTokenCount: Math.ceil(text.length / 4) };
    if (finish === "blocked") return { promptFeedback: { blockReason: "PROHIBITED_CONTENT" }, usageMetadata };
    if (finish === "refused") return { candidates: [{ finishReason: "SAFETY" }], usageMetadata };
    const finishReason = finish === "cut_off" ? "MAX_TOKENS" : "STOP";
    return { candidates: [{ content: { role: "model", parts: [{ text }] }, finishReason }], usageMetadata };
  },
  fail(failure, words, retryAfterSeconds) {
    const [code, status] = FAILURES[failure];
    const period = failure === "no_quota" ? "PerDay" : "PerMinute";
    const details = [
      failure === "bad_key" && { reason: "API_KEY_INVALID" },
      code === 429 && { violations: [{ quotaId: `GenerateRequests${period}PerProjectPerModel` }] },
      retryAfterSeconds !== undefined && { retryDelay: `${retryAfterSeconds}s` },
    ].filter(Boolean);
    const message =
      code === 429 ? "You exceeded your current quota, please check your plan and billing details." : words;
    return { status: code, body: { error: { code, message, status, details } } };
  },
};

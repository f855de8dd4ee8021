import type { JSONSchema7 } from "ai";
import type { Effort } from "./effort";

export type Part =
  | { text: string }
  /** `size` is the most that its longer side can be, in pixels. */
  | { jpeg: Uint8Array; size: number }
  /** With its sound. Only for a provider that `takesVideo`, which looks at one frame a second without `fps`. */
  | { video: Uint8Array; mediaType: string; fps?: number };

/** One question to a model, whoever provides it. */
export interface ModelRequest {
  system: string;
  parts: readonly Part[];
  /**
   * Of the JSON that is asked for. Some servers enforce it unseen, so the prompt must describe it too.
   * Without one, the model replies as it likes.
   */
  schema?: JSONSchema7;
  /** Without one, the model's own default. */
  effort?: Effort;
  /** In place of the model's own. It is left out for a model that takes none. */
  temperature?: number;
  /** Never sent. Requests that differ in nothing else are asked, and stored, apart. */
  sample?: string;
}

export function imageCount(request: ModelRequest): number {
  return request.parts.filter((part) => "jpeg" in part).length;
}

const CHARACTERS_PER_TOKEN = 4;
/** Vision models make a token of a 28-pixel square, or give every image about 256. */
const PIXELS_PER_TOKEN = 28 * 28;
const FIXED_IMAGE_TOKENS = 256;

function tokensIn(part: Part): number {
  if ("text" in part) return part.text.length / CHARACTERS_PER_TOKEN;
  if ("video" in part) return 0;
  return Math.min(FIXED_IMAGE_TOKENS, (part.size * part.size * (9 / 16)) / PIXELS_PER_TOKEN);
}

/** Ollama drops what does not fit its context without a word; only the token count tells. */
export function droppedPromptWarning(request: ModelRequest, inputTokens?: number): string | undefined {
  const sent = [{ text: request.system }, ...request.parts].reduce((sum, part) => sum + tokensIn(part), 0);
  if (!inputTokens || inputTokens >= sent / 2) return undefined;
  const about = Math.round(sent / 100) * 100;
  return (
    `The server counted ${inputTokens.toLocaleString("en")} prompt tokens where about ` +
    `${about.toLocaleString("en")} were sent, so the model may have missed frames or subtitles. ` +
    "Raise the server's context length (OLLAMA_CONTEXT_LENGTH for Ollama), or send fewer frames."
  );
}

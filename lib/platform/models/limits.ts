import { z } from "zod";
import type { Provider } from "../database/generated/client";

export interface Limits {
  maxImages: number;
  /** The longer side, in pixels. */
  maxImageSize: number;
  maxRequestMegabytes: number;
  /** The room that a reply is given at first. It doubles after each reply that is cut off. */
  outputTokens: number;
  maxOutputTokens: number;
  timeoutSeconds: number;
}

interface ProviderFacts {
  label: string;
  /** Where the provider itself answers; a compatible server has no such place. */
  address?: string;
  limits: Limits;
  takesVideo?: true;
  /** A lower limit on size, for requests with more images than `beyond`. */
  manyImages?: { beyond: number; maxImageSize: number };
}

const USUAL = { maxImageSize: 4096, outputTokens: 16_384, maxOutputTokens: 64_000, timeoutSeconds: 600 };

/** The one table of providers' limits. A model's options override it. */
export const PROVIDERS: Readonly<Record<Provider, ProviderFacts>> = {
  openai: {
    label: "OpenAI",
    address: "https://api.openai.com/v1",
    limits: { ...USUAL, maxImages: 500, maxRequestMegabytes: 50 },
  },
  gemini: {
    label: "Gemini",
    address: "https://generativelanguage.googleapis.com/v1beta",
    limits: { ...USUAL, maxImages: 500, maxRequestMegabytes: 20 },
    takesVideo: true,
  },
  anthropic: {
    label: "Anthropic",
    address: "https://api.anthropic.com/v1",
    limits: { ...USUAL, maxImages: 100, maxRequestMegabytes: 32 },
    manyImages: { beyond: 20, maxImageSize: 2000 },
  },
  compatible: {
    label: "An OpenAI-compatible server",
    limits: {
      ...USUAL,
      maxImages: 256,
      maxRequestMegabytes: 50,
      outputTokens: 4096,
      maxOutputTokens: 16_384,
      timeoutSeconds: 1200,
    },
  },
};

export function wholeNumber(min: number, max: number): z.ZodInt {
  const message = `Enter a whole number from ${min} to ${max.toLocaleString("en")}.`;
  return z.int(message).min(min, message).max(max, message);
}

export const modelOptionsSchema = z
  .strictObject({
    maxImages: wholeNumber(1, 3600),
    maxImageSize: wholeNumber(64, 8000),
    maxRequestMegabytes: wholeNumber(1, 400),
    outputTokens: wholeNumber(16, 1_000_000),
    maxOutputTokens: wholeNumber(16, 1_000_000),
    timeoutSeconds: wholeNumber(1, 7200),
    /** How the reply's shape is asked for: by schema, as any JSON object, or in the prompt alone. */
    structuredOutput: z.enum(["json_schema", "json_object", "none"]),
    temperature: z.number().min(0).max(2),
  })
  .partial();

export type ModelOptions = z.infer<typeof modelOptionsSchema>;

/** The limits on a request with this many images. */
export function limitsOf(provider: Provider, options: ModelOptions, images: number): Limits {
  const { limits, manyImages } = PROVIDERS[provider];
  const usualSize = manyImages && images > manyImages.beyond ? manyImages.maxImageSize : limits.maxImageSize;
  const outputTokens = options.outputTokens ?? limits.outputTokens;
  const maxOutputTokens = options.maxOutputTokens ?? Math.max(limits.maxOutputTokens, outputTokens);
  return {
    maxImages: options.maxImages ?? limits.maxImages,
    maxImageSize: options.maxImageSize ?? usualSize,
    maxRequestMegabytes: options.maxRequestMegabytes ?? limits.maxRequestMegabytes,
    outputTokens: Math.min(outputTokens, maxOutputTokens),
    maxOutputTokens,
    timeoutSeconds: options.timeoutSeconds ?? limits.timeoutSeconds,
  };
}

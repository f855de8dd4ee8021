import type { Model } from "@/lib/platform/database/generated/client";
import type { ModelRequest } from "@/lib/platform/models/request";
import { IMAGE_RULES, type ImageSize, TEXT_RULE, textTokens } from "@/lib/platform/models/tokens";

/** What a run would use, worked out without asking a model or decoding a frame. */
export interface Estimate {
  clips: number;
  calls: number;
  inputTokens: number;
  outputTokens: number;
  /** How the figures were reached, a sentence each. */
  method: string[];
}

export interface PlannedCall {
  /** All the words that are sent; see `textOf`. */
  text: string;
  /** `frameOf` gives the size. */
  frames?: ImageSize & { count: number };
  outputTokens: number;
}

interface Planned {
  clips: number;
  calls: Iterable<PlannedCall>;
  /** A sentence on how the replies' length was guessed. */
  replies: string;
}

const LEFT_OUT =
  "A model's reasoning and repeated calls come on top. Replies that are stored already cost nothing.";

export function textOf({ system, parts, schema }: ModelRequest): string {
  const texts = parts.flatMap((part) => ("text" in part ? part.text : []));
  return [system, ...texts, JSON.stringify(schema)].join("\n");
}

export function estimateOf(
  { provider }: Pick<Model, "provider">,
  { clips, calls, replies }: Planned,
): Estimate {
  const images = IMAGE_RULES[provider];
  const sums = { calls: 0, inputTokens: 0, outputTokens: 0 };
  let hasFrames = false;
  for (const { text, frames, outputTokens } of calls) {
    sums.calls++;
    sums.inputTokens += textTokens(text) + (frames ? frames.count * images.tokens(frames) : 0);
    sums.outputTokens += outputTokens;
    hasFrames ||= frames !== undefined;
  }
  return { clips, ...sums, method: [TEXT_RULE, ...(hasFrames ? [images.words] : []), replies, LEFT_OUT] };
}

/** For a run that asks several models about the same clips. */
export function sumOfEstimates(estimates: readonly Estimate[]): Estimate {
  const sum = (key: Exclude<keyof Estimate, "method">): number =>
    estimates.reduce((total, estimate) => total + estimate[key], 0);
  const method = new Set(estimates.flatMap((estimate) => estimate.method));
  // Added again, so that it comes last.
  if (method.delete(LEFT_OUT)) method.add(LEFT_OUT);
  return {
    clips: Math.max(0, ...estimates.map(({ clips }) => clips)),
    calls: sum("calls"),
    inputTokens: sum("inputTokens"),
    outputTokens: sum("outputTokens"),
    method: [...method],
  };
}

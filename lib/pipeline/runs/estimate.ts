import type { Model } from "@/lib/platform/database/generated/client";
import type { ModelRequest } from "@/lib/platform/models/request";
import {
  IMAGE_RULES,
  type ImageSize,
  TEXT_RULE,
  textTokens,
  VIDEO_RULE,
  videoTokens,
} from "@/lib/platform/models/tokens";

/** What a run would use, worked out without asking a model or decoding a frame. */
export interface Estimate {
  clips: number;
  /** What the project calls them, where that is not "clip". */
  unit?: string;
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
  /** Sent whole, with its sound. */
  video?: { seconds: number; fps: number };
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
  const rules = new Set([TEXT_RULE]);
  for (const { text, frames, video, outputTokens } of calls) {
    sums.calls++;
    sums.inputTokens += textTokens(text) + (frames ? frames.count * images.tokens(frames) : 0);
    sums.outputTokens += outputTokens;
    if (frames) rules.add(images.words);
    if (video) {
      sums.inputTokens += videoTokens(video.seconds, video.fps);
      rules.add(VIDEO_RULE);
    }
  }
  return { clips, ...sums, method: [...rules, replies, LEFT_OUT] };
}

/** For a run that asks several models about the same clips. */
export function sumOfEstimates(estimates: readonly Estimate[]): Estimate {
  const sum = (key: Exclude<keyof Estimate, "method" | "unit">): number =>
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

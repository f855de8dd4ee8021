import type { Model } from "@/lib/platform/database/generated/client";
import { fromJson } from "@/lib/platform/database/json";
import { type StoredClip, videoWithin } from "@/lib/platform/media/small-video";
import { limitsOf, type ModelOptions, PROVIDERS } from "@/lib/platform/models/limits";
import type { Part } from "@/lib/platform/models/request";

/** Base64 takes four bytes for three, and a tenth of the request is left for the words. */
const VIDEO_BYTES_A_MEGABYTE = 1_000_000 * 0.9 * 0.75;

export function takesVideo({ provider }: Pick<Model, "provider">): boolean {
  return PROVIDERS[provider].takesVideo === true;
}

/**
 * A clip with its sound, for a model that `takesVideo`. `note` says where a smaller copy had to do.
 * With `fps`, the model looks at so many frames a second, and gets none of the file's metadata.
 */
export async function videoPartFor(
  { provider, options }: Pick<Model, "provider" | "options">,
  clip: StoredClip,
  signal?: AbortSignal,
  fps?: number,
): Promise<{ part: Part; note?: string }> {
  const { maxRequestMegabytes } = limitsOf(provider, fromJson<ModelOptions>(options), 0);
  const { isCopy, ...part } = await videoWithin(
    clip,
    maxRequestMegabytes * VIDEO_BYTES_A_MEGABYTE,
    signal,
    fps,
  );
  if (fps !== undefined) return { part: { ...part, fps } };
  const note = `The video does not fit in a request of ${maxRequestMegabytes} MB, so a smaller copy was sent.`;
  return { part, note: isCopy ? note : undefined };
}

import type { Values } from "../field";
import { asText } from "../value";
import type { Annotation } from "../verdict";
import { CARRIER, INTENSITY, MATCH, YES } from "./fields";
import type { Prompt } from "./prompts";
import { type Channel, CHANNELS, SOUND } from "./vocabulary";

/** One rater's word on one video, a person's or a judge's. It is held as the form holds it. */
export interface Rating {
  values: Values;
  evidence: Annotation["evidence"];
}

export interface RatedVideo {
  generator: string;
  prompt: Prompt;
  hasAudio: boolean;
  /** One at least. */
  ratings: readonly Values[];
}

export function isMatch(values: Values): boolean {
  return values[MATCH] === YES;
}

/** The channels that count for a video. Sound has no part in a prompt, and counts where the video has a track. */
export function countedChannels({ channel_roles: roles }: Prompt, hasAudio: boolean): Channel[] {
  return CHANNELS.filter((channel) =>
    channel === SOUND
      ? hasAudio && roles[channel] !== "not_applicable"
      : roles[channel] === "explicit" || roles[channel] === "implicit",
  );
}

/** False where the sound would count and was not rated, as by a judge that saw frames. It is then as if there were none. */
export function coversSound(prompt: Prompt, values: Values): boolean {
  return values[SOUND] !== undefined || !isMatch(values) || !countedChannels(prompt, true).includes(SOUND);
}

/** A rating under the benchmark's names, with 0 and 1 as numbers. */
export function writtenRating({ values, evidence }: Rating): Record<string, unknown> {
  const rated = CHANNELS.filter((channel) => values[channel] !== undefined);
  return {
    [MATCH]: Number(isMatch(values)),
    [CARRIER]: asText(values[CARRIER]),
    [INTENSITY]: asText(values[INTENSITY]),
    channels: Object.fromEntries(rated.map((channel) => [channel, Number(values[channel] === YES)])),
    evidence,
  };
}

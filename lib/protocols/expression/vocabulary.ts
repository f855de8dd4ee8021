/* The names are EmoTrace-Bench's (Wang et al. 2026, arXiv 2610.15452). The definitions are this project's. */

export const EMOTION_DEFINITIONS: ReadonlyMap<string, string> = new Map([
  ["amusement", "Light-hearted pleasure at something funny, playful or absurd."],
  ["excitement", "Eager, energetic pleasure at something good that is happening or about to happen."],
  ["awe", "Wonder at something so vast, beautiful or extraordinary that it is hard to take in."],
  ["contentment", "Calm satisfaction with things as they are, with no wish to change them."],
  ["anger", "Hostile displeasure at being wronged or thwarted, with an urge to push back."],
  ["fear", "Alarm at a danger that is present or near, with an urge to escape it or to freeze."],
  ["disgust", "Revulsion at something foul or offensive, with an urge to get away from it."],
  ["sadness", "Low, heavy feeling after a loss or a disappointment, with a tendency to withdraw."],
]);

export const INTENSITIES = ["weak", "strong"] as const;
export type Intensity = (typeof INTENSITIES)[number];

export const PERCEIVED_INTENSITIES = ["not_match", ...INTENSITIES] as const;

export const CARRIERS = ["none", "face", "body", "event", "scene", "audio"] as const;

export const CHANNELS = ["C1", "C2", "V1", "V2", "V3", "V4", "A1", "X1", "X2", "T1"] as const;
export type Channel = (typeof CHANNELS)[number];

export const SOUND = "A1" satisfies Channel;

export const CHANNEL_NAMES: Readonly<Record<Channel, string>> = {
  C1: "Face",
  C2: "Body",
  V1: "Lighting",
  V2: "Colour",
  V3: "Composition",
  V4: "Visual dynamics",
  A1: "Sound",
  X1: "Scene",
  X2: "Event and reaction",
  T1: "Temporal organisation",
};

export const ROLES = ["explicit", "implicit", "not_applicable", "output_only"] as const;
export type Role = (typeof ROLES)[number];

import type { Option } from "../field";

export const CATEGORIES = [
  "Anger",
  "Surprise",
  "Sadness",
  "Fear",
  "Happiness",
  "Disgust",
  "Guilt",
  "Frustration",
  "Anxiety",
  "Embarrassment",
  "Relief",
  "Neutral",
] as const;
export const POLARITIES = ["Positive", "Negative", "Neutral", "Mixed"] as const;
export const INTENSITIES = ["None", "Low", "Medium", "High"] as const;
export const TACTICS = ["None", "Suppression", "Amplification", "Substitution", "Fabrication"] as const;
export const ANCHOR_KINDS = ["utterance", "facial", "bodily", "vocal"] as const;

/** What a model may put between two labels of an answer. */
export const BETWEEN_LABELS = /[,;|/&+\n，、；]|\b(?:and|or)\b/i;

export type Category = (typeof CATEGORIES)[number];
export type Tactic = (typeof TACTICS)[number];

export function isAmong(categories: readonly Option[], id: string | undefined): id is string {
  return categories.some((category) => category.id === id);
}

export function isTactic(label: string | undefined): label is Tactic {
  return TACTICS.some((tactic) => tactic === label);
}

/* The dimensions, ratings, scales and emotion groups of CAREBench (Sun et al. 2026), in its order. */

const FACETS = {
  relevance: ["general", "urgency", "goals", "bodily_motives", "social_motives", "identity_motives"],
  certainty: ["construal", "outlook", "predictability", "novelty"],
  congruence: ["general", "outlook", "positive_prediction_error", "negative_prediction_error"],
  control: ["general", "select", "vicarious", "effortful"],
  accountability: ["self", "other", "intentionality", "fairness"],
} as const;

/** Each is also the key of the field that holds someone's reasoning on it. */
export const DIMENSIONS = ["relevance", "certainty", "congruence", "control", "accountability"] as const;
export type Dimension = (typeof DIMENSIONS)[number];

export type RatingKey = { [D in Dimension]: `${D}.${(typeof FACETS)[D][number]}` }[Dimension];

export interface Rating {
  /** Its field's. */
  key: RatingKey;
  dimension: Dimension;
  /** As the benchmark's files have it: `relevance.bodily motives`. */
  name: string;
}

export const RATINGS: readonly Rating[] = DIMENSIONS.flatMap((dimension) =>
  FACETS[dimension].map((facet) => {
    const key = `${dimension}.${facet}` as RatingKey;
    return { key, dimension, name: key.replaceAll("_", " ") };
  }),
);

export interface Scale {
  min: number;
  max: number;
}

export const RATING_SCALE: Scale = { min: 1, max: 5 };
export const LEVEL_SCALE: Scale = { min: 0, max: 6 };

export function pointsOf({ min, max }: Scale): number[] {
  return Array.from({ length: max - min + 1 }, (_, index) => min + index);
}

export const VALENCES = ["positive", "negative"] as const;
export type Valence = (typeof VALENCES)[number];

/** The ids of the emotion groups. */
export const GROUPS = {
  positive: [
    "hope",
    "gratitude",
    "joy",
    "love",
    "amusement",
    "compassion",
    "inspiration",
    "calm",
    "pride",
    "excitement",
  ],
  negative: [
    "anger",
    "worry",
    "sadness",
    "disgust",
    "despair",
    "shame",
    "loneliness",
    "panic",
    "guilt",
    "confusion",
  ],
} as const;

export type Group = (typeof GROUPS)[Valence][number];

export function levelKey<V extends Valence>(valence: V): `${V}_level` {
  return `${valence}_level`;
}

export function groupsKey<V extends Valence>(valence: V): `${V}_labels` {
  return `${valence}_labels`;
}

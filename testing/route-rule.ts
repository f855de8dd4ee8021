/** From the least allowed to the most. `holder` is the annotator who was given the clip. */
export const RANKS = ["signed out", "outsider", "annotator", "holder", "lead", "admin"] as const;
export type Rank = (typeof RANKS)[number];

/** The values of a path's `{names}`, which a rule's query and body may use too. */
export type Params = Record<string, string>;

export interface Rule {
  /** A participant's route lets in no account at all. */
  from: Rank | "participant";
  /** Where even those above it are refused. */
  only?: boolean;
  body?: object;
  query?: string;
  /** Makes what a call needs or uses up, anew for each. `callerId` is undefined for someone signed out. */
  fresh?: (fixed: Params, callerId: string | undefined) => Promise<Params>;
}

/** By method and path, without /api/v1. Each file in route-rules/ exports one, as `rules`. */
export type Rules = Record<string, Rule>;

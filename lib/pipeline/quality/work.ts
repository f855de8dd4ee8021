import type { Values } from "@/lib/protocols/field";
import type { SubmittedEpisode } from "@/lib/protocols/submitted";

/** One person's answer on one episode, beside its draft. */
export interface Answer extends Pick<SubmittedEpisode, "values" | "verdicts"> {
  episodeId: string;
  /** Null for an episode that a person added. */
  draft: Values | null;
  isKept: boolean;
}

/** One person's work on one item: what every figure in this folder is worked out from. */
export interface Work {
  userId: string;
  itemId: string;
  blind: boolean;
  /** None where they found the item unsuitable. */
  answers: Answer[];
  activeMs: number;
  /** The item's verified values by episode. Null while unsettled, or where they are only this very work. */
  final: ReadonlyMap<string, Values> | null;
}

/** `count` cases out of `of`. The counts go to the reader, so that 1 of 2 is not taken for 500 of 1,000. */
export interface Rate {
  count: number;
  of: number;
}

export function rateOf<T>(cases: readonly T[], counts: (each: T) => boolean): Rate {
  return { count: cases.filter(counts).length, of: cases.length };
}

export function sumOfRates(rates: readonly Rate[]): Rate {
  return rates.reduce((sum, { count, of }) => ({ count: sum.count + count, of: sum.of + of }), {
    count: 0,
    of: 0,
  });
}

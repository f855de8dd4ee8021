import { type Estimate, estimate } from "@/lib/stats/bootstrap";
import { cohenKappa, type Pair, weightedKappa } from "@/lib/stats/cohen-kappa";
import { commonestSize, fleissKappa } from "@/lib/stats/fleiss-kappa";
import { groupBy } from "@/lib/stats/groups";
import { intervalAlpha, masiAlpha, nominalAlpha, ordinalAlpha } from "@/lib/stats/krippendorff-alpha";
import { pairsOf } from "@/lib/stats/pairs";
import { rawAgreement } from "@/lib/stats/raw-agreement";
import { type Statistic, valueOf } from "@/lib/stats/statistic";
import type { Label, Scale } from "./labels";
import type { Rating } from "./read-ratings";

export interface PairFigures {
  raters: [string, string];
  n: number;
  kappa: number | null;
  kappa_linear: number | null;
  kappa_quadratic: number | null;
}

export interface Figures {
  /** Items with one rating, which count for nothing. */
  ratedOnce: number;
  alpha: Estimate;
  fleiss: { value: number | null; items: number; ratingsEach: number };
  raw: number | null;
  /** Every two raters who share an item. */
  pairs: PairFigures[];
}

function byText(a: string, b: string): number {
  return Number(a > b) - Number(a < b);
}

/** Each item is a cluster of its own. */
function read<T>(items: readonly Rating[][], as: (label: Label) => T): T[][][] {
  return items.map((ratings) => [ratings.map(({ label }) => as(label))]);
}

function alphaOf(items: readonly Rating[][], level: Scale["level"]): Statistic {
  switch (level) {
    case "nominal":
      return nominalAlpha(read(items, ({ key }) => key));
    case "ordinal":
      return ordinalAlpha(read(items, ({ place = 0 }) => place));
    case "interval":
      return intervalAlpha(read(items, ({ place = 0 }) => place));
    case "set":
      return masiAlpha(read(items, ({ members }) => members));
  }
}

function pairFigures(items: readonly Rating[][]): PairFigures[] {
  const meetings = items.flatMap((ratings) => pairsOf(ratings));
  const byPair = groupBy(meetings, ([a, b]) => JSON.stringify([a.rater, b.rater]));
  const figures = [...byPair.values()].map((shared): PairFigures => {
    const [[first, second]] = shared;
    const keys = shared.map(([a, b]): Pair<string> => [a.label.key, b.label.key]);
    const places = shared.flatMap(([{ label: a }, { label: b }]): Pair<number>[] =>
      a.place === undefined || b.place === undefined ? [] : [[a.place, b.place]],
    );
    return {
      raters: [first.rater, second.rater],
      n: shared.length,
      kappa: valueOf(cohenKappa([keys])),
      kappa_linear: valueOf(weightedKappa([places], "linear")),
      kappa_quadratic: valueOf(weightedKappa([places], "quadratic")),
    };
  });
  return figures.sort(({ raters: a }, { raters: b }) => byText(a[0], b[0]) || byText(a[1], b[1]));
}

/** Sorted by their labels, so that neither the order of the rows nor the items' names can move the interval. */
function itemsIn(ratings: readonly Rating[]): Rating[][] {
  const byRater = ratings.toSorted((a, b) => byText(a.rater, b.rater));
  return [...groupBy(byRater, ({ item }) => item).values()]
    .map((item) => ({ item, labels: JSON.stringify(item.map(({ label }) => label.key).sort()) }))
    .sort((a, b) => byText(a.labels, b.labels))
    .map(({ item }) => item);
}

export function measure(ratings: readonly Rating[], level: Scale["level"]): Figures {
  const items = itemsIn(ratings);
  const keys = read(items, ({ key }) => key);
  const fleiss = fleissKappa(keys);
  return {
    ratedOnce: items.filter((item) => item.length === 1).length,
    alpha: estimate(alphaOf(items, level)),
    fleiss: {
      value: valueOf(fleiss),
      items: fleiss.clusters.length,
      ratingsEach: commonestSize(keys.flat()),
    },
    raw: valueOf(rawAgreement(keys)),
    pairs: pairFigures(items),
  };
}

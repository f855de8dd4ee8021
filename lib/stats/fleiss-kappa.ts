import { type Clustered, countsOf, numbered, type Statistic, sum, sumByCluster } from "./statistic";

type Ratings = readonly (string | number)[];

/** Among things rated at least twice; the greater number where two are as common. Zero where there are none. */
export function commonestSize(units: readonly Ratings[]): number {
  const sizes = countsOf(units.map((ratings) => ratings.length).filter((size) => size > 1));
  const [commonest] = [...sizes].sort(([sizeA, a], [sizeB, b]) => b - a || sizeB - sizeA);
  return commonest?.[0] ?? 0;
}

/** Fleiss (1971). It needs the same number of ratings of each thing, so it takes those with the commonest number. */
export function fleissKappa(clusters: Clustered<Ratings>): Statistic {
  const size = commonestSize(clusters.flat());
  const { numberOf } = numbered(clusters.flat(2));
  return {
    // The pairs that agree, and then how often each label was given.
    clusters: sumByCluster(clusters, (ratings, add) => {
      if (ratings.length !== size) return;
      for (const [label, count] of countsOf(ratings)) {
        add(0, count * (count - 1));
        add(1 + numberOf(label), count);
      }
    }),
    of(totals) {
      const counts = totals.subarray(1);
      const ratings = sum(counts);
      if (ratings === 0) return "no_data";
      const observed = (totals[0] ?? 0) / (ratings * (size - 1));
      const byChance = sum(counts.map((count) => (count / ratings) ** 2));
      return byChance === 1 ? "no_variation" : (observed - byChance) / (1 - byChance);
    },
  };
}

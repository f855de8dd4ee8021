import { type Clustered, numbered, type Statistic, sum, sumByCluster } from "./statistic";

export type Pair<T> = readonly [first: T, second: T];

/** The summed distance between every label of the first rater and every label of the second, from their counts. */
type ChanceDistance = (first: Float64Array, second: Float64Array) => number;

function kappa<T>(
  clusters: Clustered<Pair<T>>,
  distance: (a: T, b: T) => number,
  chanceDistanceOf: (labels: readonly T[]) => ChanceDistance,
): Statistic {
  const { distinct, numberOf } = numbered(clusters.flat().flatMap((pair) => [...pair]));
  const chanceDistance = chanceDistanceOf(distinct);
  const secondFrom = 1 + distinct.length;
  return {
    // The observed distance, then the first rater's count of each label, then the second's.
    clusters: sumByCluster(clusters, ([first, second], add) => {
      add(0, distance(first, second));
      add(1 + numberOf(first));
      add(secondFrom + numberOf(second));
    }),
    of(totals) {
      const first = totals.subarray(1, secondFrom);
      const pairs = sum(first);
      if (pairs === 0) return "no_data";
      const byChance = chanceDistance(first, totals.subarray(secondFrom)) / pairs;
      return byChance === 0 ? "no_variation" : 1 - (totals[0] ?? 0) / byChance;
    },
  };
}

/** Cohen (1960). */
export function cohenKappa(clusters: Clustered<Pair<string | number>>): Statistic {
  const unlikePairs: ChanceDistance = (first, second) =>
    sum(first) * sum(second) - sum(first.map((count, label) => count * (second[label] ?? 0)));
  return kappa(
    clusters,
    (a, b) => Number(a !== b),
    () => unlikePairs,
  );
}

/** Cohen (1968). Labels are places on the scale, so that a step which nobody used still counts. */
export function weightedKappa(clusters: Clustered<Pair<number>>, weights: "linear" | "quadratic"): Statistic {
  const distance = (a: number, b: number): number => (weights === "linear" ? Math.abs(a - b) : (a - b) ** 2);
  return kappa(clusters, distance, (places) => (first, second) => {
    let total = 0;
    places.forEach((a, i) => {
      places.forEach((b, j) => (total += (first[i] ?? 0) * (second[j] ?? 0) * distance(a, b)));
    });
    return total;
  });
}

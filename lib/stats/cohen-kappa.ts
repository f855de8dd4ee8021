import { momentsOf } from "./moments";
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
      const second = totals.subarray(secondFrom);
      const pairs = sum(first);
      if (pairs === 0) return "no_data";
      if (second[first.indexOf(pairs)] === pairs) return "no_variation";
      return 1 - ((totals[0] ?? 0) * pairs) / chanceDistance(first, second);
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

/** Each step of the scale counts once for every two labels that lie on either side of it. */
function linearChance(places: readonly number[]): ChanceDistance {
  const ascending = [...places.entries()].sort(([, a], [, b]) => a - b);
  return (first, second) => {
    const pairs = sum(first);
    let [total, firstBelow, secondBelow, previous] = [0, 0, 0, 0];
    for (const [label, place] of ascending) {
      total += (place - previous) * (firstBelow * (pairs - secondBelow) + secondBelow * (pairs - firstBelow));
      firstBelow += first[label] ?? 0;
      secondBelow += second[label] ?? 0;
      previous = place;
    }
    return total;
  };
}

/** Each rater's variance, and the gap between their means. */
function quadraticChance(places: readonly number[]): ChanceDistance {
  return (first, second) => {
    const [a, b] = [momentsOf(places, first), momentsOf(places, second)];
    return sum(first) ** 2 * (a.variance + b.variance + (a.mean - b.mean) ** 2);
  };
}

/** Cohen (1968). Labels are places on the scale, so that a step which nobody used still counts. */
export function weightedKappa(clusters: Clustered<Pair<number>>, weights: "linear" | "quadratic"): Statistic {
  if (weights === "linear") return kappa(clusters, (a, b) => Math.abs(a - b), linearChance);
  return kappa(clusters, (a, b) => (a - b) ** 2, quadraticChance);
}

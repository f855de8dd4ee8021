/** Krippendorff (2011), "Computing Krippendorff's Alpha-Reliability". An observation is all the ratings of one thing. */

import { momentsOf } from "./moments";
import { masiDistance } from "./overlap";
import { pairsOf } from "./pairs";
import { type Clustered, countsOf, numbered, type Statistic, sum, sumByCluster } from "./statistic";

/** Two different labels of one thing, by number, and what they weigh in the coincidence matrix. */
type Coincidence = [a: number, b: number, weight: number];

interface Metric {
  /** Where a coincidence is added, counted from 0, and how much. */
  place(coincidence: Coincidence): [position: number, amount: number];
  /** The summed distance within things, from what `place` added and from how often each label was given. */
  observed(placed: Float64Array, counts: Float64Array): number;
  /** The summed distance of every two ratings, whatever they are of. */
  expected(counts: Float64Array): number;
}

function alpha<T>(clusters: Clustered<readonly T[]>, metricOf: (labels: T[]) => Metric): Statistic {
  const { distinct, numberOf } = numbered(clusters.flat().flatMap((ratings) => [...ratings]));
  const metric = metricOf(distinct);
  return {
    clusters: sumByCluster(clusters, (ratings, add) => {
      if (ratings.length < 2) return;
      const counts = [...countsOf(ratings.map(numberOf))];
      for (const [label, count] of counts) add(label, count);
      for (const [[a, countA], [b, countB]] of pairsOf(counts)) {
        const [position, amount] = metric.place([a, b, (countA * countB) / (ratings.length - 1)]);
        add(distinct.length + position, amount);
      }
    }),
    of(totals) {
      const counts = totals.subarray(0, distinct.length);
      const ratings = sum(counts);
      if (ratings === 0) return "no_data";
      if (counts.includes(ratings)) return "no_variation";
      const observed = metric.observed(totals.subarray(distinct.length), counts);
      return 1 - ((ratings - 1) * observed) / metric.expected(counts);
    },
  };
}

/** Where a distance does not depend on the sample, all observed distances fit in one sum. */
function fixedMetric(distance: (a: number, b: number) => number, expected: Metric["expected"]): Metric {
  return { place: ([a, b, weight]) => [0, weight * distance(a, b)], observed: sum, expected };
}

/** The summed squared difference of every two ratings, by way of their variance. */
function spread(places: ArrayLike<number>, counts: Float64Array): number {
  return sum(counts) ** 2 * momentsOf(places, counts).variance;
}

function squaredGap(places: ArrayLike<number>, a: number, b: number): number {
  return ((places[a] ?? 0) - (places[b] ?? 0)) ** 2;
}

export function nominalAlpha(clusters: Clustered<readonly (string | number)[]>): Statistic {
  const unlikePairs = (counts: Float64Array): number =>
    (sum(counts) ** 2 - sum(counts.map((n) => n * n))) / 2;
  return alpha(clusters, () => fixedMetric(() => 1, unlikePairs));
}

export function intervalAlpha(clusters: Clustered<readonly number[]>): Statistic {
  return alpha(clusters, (values) =>
    fixedMetric(
      (a, b) => squaredGap(values, a, b),
      (counts) => spread(values, counts),
    ),
  );
}

/** The ordinal distance is the interval distance between mid-ranks, which differ from one resample to the next. */
export function ordinalAlpha(clusters: Clustered<readonly number[]>): Statistic {
  return alpha(clusters, (values) => {
    const ascending = [...values.entries()].sort(([, a], [, b]) => a - b).map(([label]) => label);
    const met: [a: number, b: number][] = [];
    const positions = new Map<number, number>();

    function midRanks(counts: Float64Array): Float64Array {
      const ranks = new Float64Array(values.length);
      let below = 0;
      for (const label of ascending) {
        const count = counts[label] ?? 0;
        ranks[label] = below + count / 2;
        below += count;
      }
      return ranks;
    }

    return {
      place([a, b, weight]) {
        const cell = a * values.length + b;
        const position = positions.get(cell) ?? met.push([a, b]) - 1;
        positions.set(cell, position);
        return [position, weight];
      },
      observed(weights, counts) {
        const ranks = midRanks(counts);
        return sum(met.map(([a, b], position) => (weights[position] ?? 0) * squaredGap(ranks, a, b)));
      },
      expected: (counts) => spread(midRanks(counts), counts),
    };
  });
}

/** The same text for the same members, in any order. */
export function keyOfSet(members: readonly string[]): string {
  return JSON.stringify([...new Set(members)].sort());
}

/** Each rating is a set of labels. */
export function masiAlpha(clusters: Clustered<readonly (readonly string[])[]>): Statistic {
  const keyed = clusters.map((things) => things.map((ratings) => ratings.map(keyOfSet)));
  return alpha(keyed, (keys) => {
    const sets = keys.map((key) => new Set(JSON.parse(key) as string[]));
    // Each set's distances from those before it.
    const rows = sets.map((a, at) => Float64Array.from(sets.slice(0, at), (b) => masiDistance(a, b)));
    return fixedMetric(
      (a, b) => rows[Math.max(a, b)]?.[Math.min(a, b)] ?? 0,
      (counts) => {
        let total = 0;
        for (const [a, row] of rows.entries()) {
          const count = counts[a] ?? 0;
          if (count === 0) continue;
          for (let b = 0; b < a; b++) total += count * (counts[b] ?? 0) * (row[b] ?? 0);
        }
        return total;
      },
    );
  });
}

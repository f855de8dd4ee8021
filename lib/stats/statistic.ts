/** Amounts by position: an array, or a Map where most positions hold nothing. */
export type Sums = readonly number[] | ReadonlyMap<number, number>;

/** `no_variation`: all gave one and the same label, so chance explains everything and the measure is 0/0. */
export type Undefined = "no_data" | "no_variation";

export const REASONS: Readonly<Record<Undefined, string>> = {
  no_data: "nothing has two answers",
  no_variation: "only one label was used",
};

/**
 * A figure that follows from sums over clusters, such as clips. A resample then only adds up its clusters' sums,
 * and never goes back to the answers.
 */
export interface Statistic {
  clusters: readonly Sums[];
  /** A position that no cluster has is missing from `totals`. */
  of(totals: Float64Array): number | Undefined;
}

/** Observations, cluster by cluster. */
export type Clustered<T> = readonly (readonly T[])[];

export type AddTo = (position: number, amount?: number) => void;

/** Each cluster's sums. A cluster that adds nothing is left out, since it is no part of the sample. */
export function sumByCluster<T>(clusters: Clustered<T>, count: (observation: T, add: AddTo) => void): Sums[] {
  return clusters.flatMap((observations) => {
    const sums = new Map<number, number>();
    const add: AddTo = (position, amount = 1) => void sums.set(position, (sums.get(position) ?? 0) + amount);
    for (const observation of observations) count(observation, add);
    return sums.size > 0 ? [sums] : [];
  });
}

export function totalsOf(clusters: readonly Sums[]): Float64Array {
  const totals: number[] = [];
  for (const sums of clusters) {
    for (const [position, amount] of sums.entries()) totals[position] = (totals[position] ?? 0) + amount;
  }
  return Float64Array.from(totals, (total: number | undefined) => total ?? 0);
}

export function valueOf(statistic: Statistic): number | null {
  const value = statistic.of(totalsOf(statistic.clusters));
  return typeof value === "number" ? value : null;
}

/** Numbers the distinct labels from 0, in order of first appearance. */
export function numbered<T>(labels: Iterable<T>): { distinct: T[]; numberOf: (label: T) => number } {
  const distinct = [...new Set(labels)];
  const numbers = new Map(distinct.map((label, n) => [label, n]));
  return { distinct, numberOf: (label) => numbers.get(label) ?? -1 };
}

export function countsOf<T>(labels: readonly T[]): Map<T, number> {
  const counts = new Map<T, number>();
  for (const label of labels) counts.set(label, (counts.get(label) ?? 0) + 1);
  return counts;
}

export function sum(amounts: Iterable<number>): number {
  let total = 0;
  for (const amount of amounts) total += amount;
  return total;
}

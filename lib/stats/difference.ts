import type { Statistic, Sums } from "./statistic";

/** Two statistics' sums take turns in one list: the first's at even positions, the second's at odd ones. */
function placed(sums: Sums, side: number): [position: number, amount: number][] {
  return Array.from(sums.entries(), ([position, amount]) => [2 * position + side, amount]);
}

/** The first less the second. Both have the same clusters in the same order, so a resample draws them in pairs. */
export function difference(first: Statistic, second: Statistic): Statistic {
  if (first.clusters.length !== second.clusters.length) throw new Error("The clusters are not paired.");
  return {
    clusters: first.clusters.map(
      (sums, at) => new Map([...placed(sums, 0), ...placed(second.clusters[at] ?? [], 1)]),
    ),
    of(totals) {
      const minuend = first.of(totals.filter((_, position) => position % 2 === 0));
      const subtrahend = second.of(totals.filter((_, position) => position % 2 === 1));
      if (typeof minuend !== "number") return minuend;
      return typeof subtrahend === "number" ? minuend - subtrahend : subtrahend;
    },
  };
}

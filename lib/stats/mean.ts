import { type Clustered, type Statistic, sumByCluster } from "./statistic";

/** Of all observations, so that a larger cluster weighs more. Of zeros and ones, it is a rate. */
export function mean(clusters: Clustered<number>): Statistic {
  return {
    clusters: sumByCluster(clusters, (value, add) => {
      add(0);
      add(1, value);
    }),
    of: ([count = 0, total = 0]) => (count === 0 ? "no_data" : total / count),
  };
}

import { type Clustered, countsOf, type Statistic, sum, sumByCluster } from "./statistic";

/** The share of pairs of ratings that are the same. An observation is all the ratings of one thing. */
export function rawAgreement(clusters: Clustered<readonly (string | number)[]>): Statistic {
  return {
    clusters: sumByCluster(clusters, (ratings, add) => {
      if (ratings.length < 2) return;
      add(0, ratings.length * (ratings.length - 1));
      add(1, sum(Array.from(countsOf(ratings).values(), (count) => count * (count - 1))));
    }),
    of: ([pairs = 0, alike = 0]) => (pairs === 0 ? "no_data" : alike / pairs),
  };
}

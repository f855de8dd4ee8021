import type { Pair } from "./cohen-kappa";
import { momentsOf } from "./moments";
import { type Clustered, countsOf, numbered, type Statistic, sum, sumByCluster } from "./statistic";

function ascending(values: readonly number[]): ReturnType<typeof numbered<number>> {
  return numbered(values.toSorted((a, b) => a - b));
}

/** The rank of each value, from how often each occurs. Equal values share the mean of their ranks. */
function midranks(counts: Float64Array): Float64Array {
  let below = 0;
  return counts.map((count) => {
    below += count;
    return below - (count - 1) / 2;
  });
}

/** Spearman (1904), with ties. It works on the table of value against value, so it suits ratings with few levels. */
export function spearman(clusters: Clustered<Pair<number>>): Statistic {
  const rows = ascending(clusters.flat().map(([first]) => first));
  const columns = ascending(clusters.flat().map(([, second]) => second));
  const [height, width] = [rows.distinct.length, columns.distinct.length];
  const tableFrom = height + width;
  return {
    // The count of each first value, then of each second value, then of each two together.
    clusters: sumByCluster(clusters, ([first, second], add) => {
      const [row, column] = [rows.numberOf(first), columns.numberOf(second)];
      add(row);
      add(height + column);
      add(tableFrom + row * width + column);
    }),
    of(totals) {
      const [first, second] = [totals.subarray(0, height), totals.subarray(height, tableFrom)];
      const pairs = sum(first);
      if (pairs === 0) return "no_data";
      if (first.includes(pairs) || second.includes(pairs)) return "no_variation";

      const [rowRanks, columnRanks] = [midranks(first), midranks(second)];
      const [a, b] = [momentsOf(rowRanks, first), momentsOf(columnRanks, second)];
      const products = totals.subarray(tableFrom).map((count, cell) => {
        const rowRank = rowRanks[Math.floor(cell / width)] ?? 0;
        const columnRank = columnRanks[cell % width] ?? 0;
        return count * (rowRank - a.mean) * (columnRank - b.mean);
      });
      return sum(products) / pairs / Math.sqrt(a.variance * b.variance);
    },
  };
}

/** Null where there are not two pairs, or one side never varies. */
export function pearsonOf(pairs: readonly Pair<number>[]): number | null {
  const [head] = pairs;
  // Told from the values themselves: the mean of equal values can be off by a rounding.
  if (!head || pairs.every(([a]) => a === head[0]) || pairs.every(([, b]) => b === head[1])) return null;
  const meanA = sum(pairs.map(([a]) => a)) / pairs.length;
  const meanB = sum(pairs.map(([, b]) => b)) / pairs.length;
  const products = sum(pairs.map(([a, b]) => (a - meanA) * (b - meanB)));
  const squaresA = sum(pairs.map(([a]) => (a - meanA) ** 2));
  const squaresB = sum(pairs.map(([, b]) => (b - meanB) ** 2));
  return Math.max(-1, Math.min(1, products / Math.sqrt(squaresA * squaresB)));
}

function rankerOf(values: readonly number[]): (value: number) => number {
  const { distinct, numberOf } = ascending(values);
  const counts = countsOf(values);
  const ranks = midranks(Float64Array.from(distinct, (value) => counts.get(value) ?? 0));
  return (value) => ranks[numberOf(value)] ?? NaN;
}

/** The value of `spearman` alone, for any number of levels. Null where `pearsonOf` is. */
export function spearmanOf(pairs: readonly Pair<number>[]): number | null {
  const rankA = rankerOf(pairs.map(([a]) => a));
  const rankB = rankerOf(pairs.map(([, b]) => b));
  return pearsonOf(pairs.map(([a, b]) => [rankA(a), rankB(b)]));
}

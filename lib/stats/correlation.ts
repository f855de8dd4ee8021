import type { Pair } from "./cohen-kappa";
import { momentsOf } from "./moments";
import { type Clustered, numbered, type Statistic, sum, sumByCluster } from "./statistic";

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

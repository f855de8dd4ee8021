import { sum } from "./statistic";

/** Of values that each occur as often as `counts` says. */
export function momentsOf(
  values: ArrayLike<number>,
  counts: Float64Array,
): { mean: number; variance: number } {
  const total = sum(counts);
  const mean = sum(counts.map((count, at) => count * (values[at] ?? 0))) / total;
  const variance = sum(counts.map((count, at) => count * ((values[at] ?? 0) - mean) ** 2)) / total;
  return { mean, variance };
}

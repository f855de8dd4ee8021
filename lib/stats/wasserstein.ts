/**
 * The first Wasserstein distance between two samples of any sizes: the area between their cumulative distributions,
 * in the values' own unit. Null where either is empty.
 */
export function wasserstein(first: readonly number[], second: readonly number[]): number | null {
  if (first.length === 0 || second.length === 0) return null;
  // Each value weighs as much as the other sample is long, which keeps the gap between the two a whole number.
  const steps = [
    ...first.map((value) => ({ value, weight: second.length })),
    ...second.map((value) => ({ value, weight: -first.length })),
  ].sort((a, b) => a.value - b.value);
  let gap = 0;
  let area = 0;
  for (const [place, { value, weight }] of steps.entries()) {
    gap += weight;
    area += Math.abs(gap) * ((steps[place + 1]?.value ?? value) - value);
  }
  return area / (first.length * second.length);
}

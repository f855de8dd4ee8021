/** By nearest rank. */
export function percentile(samples: readonly number[], share: number): number {
  const found = samples.toSorted((a, b) => a - b)[Math.ceil(share * samples.length) - 1];
  if (found === undefined) throw new Error("Nothing was measured.");
  return found;
}

export function rounded(value: number, decimals = 1): number {
  return Number(value.toFixed(decimals));
}

import type { Pair } from "./cohen-kappa";

/**
 * How often each two labels met, whoever gave which: `counts[i][j]` equals `counts[j][i]`, and each pair is counted
 * once in both. Pairs with a label that is not listed are left out.
 */
export function confusionCounts(labels: readonly string[], pairs: readonly Pair<string>[]): number[][] {
  const rows = new Map(labels.map((label) => [label, new Map<string, number>()]));
  const count = (a: string, b: string): void => void rows.get(a)?.set(b, (rows.get(a)?.get(b) ?? 0) + 1);
  for (const [a, b] of pairs) {
    count(a, b);
    if (a !== b) count(b, a);
  }
  return labels.map((a) => labels.map((b) => rows.get(a)?.get(b) ?? 0));
}

/** The two different labels that met most often; the earlier ones where there is a tie. */
export function mostConfused<T>(labels: readonly T[], counts: readonly (readonly number[])[]): [T, T] | null {
  let most = 0;
  let found: [T, T] | null = null;
  for (const [i, a] of labels.entries()) {
    for (const [j, b] of labels.entries()) {
      const count = counts[i]?.[j] ?? 0;
      if (j > i && count > most) [most, found] = [count, [a, b]];
    }
  }
  return found;
}

import type { Comparison } from "@/lib/pipeline/drafting/comparison";

function points(share: number): string {
  return (100 * share)
    .toLocaleString("en", { maximumFractionDigits: 1, signDisplay: "negative" })
    .replace("-", "−");
}

/** A side is called better only where the interval leaves no difference out. */
export function verdictOf({ difference, interval }: Pick<Comparison, "difference" | "interval">): string {
  if (difference === null)
    return "There is a result once people have handed in clips with the drafts of each.";
  const gap = `B's share of rewritten fields less A's: ${points(difference)} points`;
  if (!interval) return `${gap}. These are too few clips to tell that from chance.`;
  const [low, high] = interval;
  const stated = `${gap} (95% interval ${points(low)} to ${points(high)}).`;
  if (low <= 0 && high >= 0) return `${stated} That could be chance.`;
  return `${stated} People rewrote less of ${high < 0 ? "B" : "A"}.`;
}

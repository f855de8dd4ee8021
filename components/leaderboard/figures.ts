import type { Interval } from "@/lib/stats/bootstrap";

export const SIGNIFICANCE = 0.05;

export function points(score: number | null | undefined): string {
  return score?.toFixed(2).replace(/^-(?=0\.00$)/, "") ?? "–";
}

/** One pair's or one field's score, which runs from 0 to 1, on the table's scale. */
export function outOf100(score: number | null | undefined): string {
  return score === null || score === undefined ? "–" : String(Math.round(100 * score));
}

export function intervalText(interval: Interval | null): string {
  return interval?.map(points).join(" to ") ?? "no interval";
}

/** Light enough at its darkest for the figure on it to be read. */
export function shade(colour: "accent" | "good" | "warn", share: number): string {
  return `color-mix(in srgb, var(--color-${colour}) ${4 + 30 * share}%, transparent)`;
}

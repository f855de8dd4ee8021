import type { Values } from "@/lib/protocols/field";
import { sum } from "@/lib/stats/statistic";
import { pointOf } from "../scoring/comparison";

/** The points that people chose in one field. */
export function pointsIn(people: readonly { values: Values }[], key: string): number[] {
  return people.flatMap(({ values }) => pointOf(values, key) ?? []);
}

export function meanOf(numbers: readonly number[]): number | null {
  return numbers.length === 0 ? null : sum(numbers) / numbers.length;
}

/** The sample's standard deviation, which takes two. */
export function deviationOf(numbers: readonly number[]): number | null {
  const mean = meanOf(numbers);
  if (mean === null || numbers.length < 2) return null;
  return Math.sqrt(sum(numbers.map((number) => (number - mean) ** 2)) / (numbers.length - 1));
}

/** The observers' mean less the author's point. Null where either side has none. */
export function shiftIn(
  { author, observers }: { author?: { values: Values } | null; observers: readonly { values: Values }[] },
  key: string,
): number | null {
  const [own, theirs] = [author ? pointOf(author.values, key) : undefined, meanOf(pointsIn(observers, key))];
  return own === undefined || theirs === null ? null : theirs - own;
}

import { groupBy } from "@/lib/stats/groups";
import { seededRandom, shuffled } from "@/lib/stats/random";

/**
 * `perTask` lines of each task, or all that it has, in the order in which they are asked. The tasks take turns, so
 * that a baseline which is closed early still covers them evenly.
 */
export function stratifiedSample<Line extends { id: string; task: string }>(
  lines: readonly Line[],
  { perTask, seed }: { perTask: number; seed: string },
): Line[] {
  const inOrder = lines.toSorted((a, b) => (a.id < b.id ? -1 : 1));
  return [...groupBy(inOrder, ({ task }) => task)]
    .flatMap(([task, own]) => [
      ...shuffled(own, seededRandom(`${seed} ${task}`))
        .slice(0, perTask)
        .entries(),
    ])
    .sort(([a], [b]) => a - b)
    .map(([, line]) => line);
}

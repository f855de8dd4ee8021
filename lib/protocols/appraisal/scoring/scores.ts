import { type Estimate, estimateInTurns } from "@/lib/stats/bootstrap";
import { type Clustered, type Statistic, valueOf } from "@/lib/stats/statistic";
import type { ReportRequest } from "@/lib/protocols/study";
import type { Comparison } from "./comparison";
import { groupMeasures, levelMeasures, ratingMeasures, reasoningMeasures } from "./measures";
import { type Measure, measuresIn, type Task, TASKS } from "./tasks";

export type TaskScores<Figure> = Partial<Record<Measure, Figure>>;

/** By task and measure. Null where no author gave anything to compare with. */
export type Scores<Figure = number | null> = Record<Task, TaskScores<Figure>>;

export const TASK_MEASURES: Record<Task, (comparisons: Clustered<Comparison>) => TaskScores<Statistic>> = {
  appraisals: ratingMeasures,
  "positive-level": (comparisons) => levelMeasures(comparisons, "positive"),
  "negative-level": (comparisons) => levelMeasures(comparisons, "negative"),
  "positive-labels": (comparisons) => groupMeasures(comparisons, "positive"),
  "negative-labels": (comparisons) => groupMeasures(comparisons, "negative"),
  "core-appraisals": reasoningMeasures,
};

export function scoreTask(task: Task, comparisons: Clustered<Comparison>): TaskScores<number | null> {
  const measures = measuresIn(TASK_MEASURES[task](comparisons));
  return Object.fromEntries(measures.map(([name, statistic]) => [name, valueOf(statistic)]));
}

/** A missing answer counts as the midpoint of a rating, level 0, no emotion, or a text that scores 0. */
export function scoreAll(comparisons: Clustered<Comparison>): Scores {
  return Object.fromEntries(TASKS.map((task) => [task, scoreTask(task, comparisons)])) as Scores;
}

/** As `scoreTask`, with 95% intervals from resampling narratives. */
export async function estimateTask(
  task: Task,
  comparisons: Clustered<Comparison>,
  giveWay: ReportRequest["giveWay"],
): Promise<TaskScores<Estimate>> {
  const estimates: TaskScores<Estimate> = {};
  for (const [name, statistic] of measuresIn(TASK_MEASURES[task](comparisons))) {
    estimates[name] = await estimateInTurns(statistic, giveWay);
  }
  return estimates;
}

export async function estimateAll(
  comparisons: Clustered<Comparison>,
  giveWay: ReportRequest["giveWay"],
): Promise<Scores<Estimate>> {
  const scores: Partial<Scores<Estimate>> = {};
  for (const task of TASKS) scores[task] = await estimateTask(task, comparisons, giveWay);
  return scores as Scores<Estimate>;
}

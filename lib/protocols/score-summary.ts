import type { Scoring } from "./scoring";

export interface ScoredItem {
  task: string;
  /** From 0 to 1. */
  score: number;
  parsed: boolean;
}

/** Scores run from 0 to 100. */
export interface TaskSummary {
  score: number;
  n: number;
  parsed: number;
  /** The mean over the parsed answers alone; null where there are none. */
  scoreParsed: number | null;
}

export interface ScoreSummary {
  /** The mean of the tasks' scores, however many items each has; null where there is no task. */
  score: number | null;
  /** Those that have items, in the protocol's order. */
  tasks: Record<string, TaskSummary>;
}

function meanOf(scored: readonly { score: number }[]): number {
  return scored.reduce((sum, { score }) => sum + score, 0) / scored.length;
}

export function summarize(scoring: Scoring, items: readonly ScoredItem[]): ScoreSummary {
  const tasks: ScoreSummary["tasks"] = {};
  for (const { key } of scoring.tasks) {
    const all = items.filter(({ task }) => task === key);
    if (all.length === 0) continue;
    const parsed = all.filter((item) => item.parsed);
    tasks[key] = {
      score: 100 * meanOf(all),
      n: all.length,
      parsed: parsed.length,
      scoreParsed: parsed.length > 0 ? 100 * meanOf(parsed) : null,
    };
  }
  const covered = Object.values(tasks);
  return { score: covered.length > 0 ? meanOf(covered) : null, tasks };
}

export const PARSE_MARK_LEGEND = "* under 90% of the answers were parsed; † under 50%.";

export function parseMark({ n, parsed }: Pick<TaskSummary, "n" | "parsed">): "" | "*" | "†" {
  if (2 * parsed < n) return "†";
  return 10 * parsed < 9 * n ? "*" : "";
}

/** What a score may be called: only one over every task, with texts rated, bears the protocol's name. */
export function nameOfScore(scoring: Scoring, covered: readonly string[], labelsAlone: boolean): string {
  const tasks = covered.join(", ");
  if (labelsAlone) return `Label fields alone (${tasks || "no task has any"}), not the ${scoring.scoreName}`;
  return covered.length < scoring.tasks.length
    ? `${scoring.scoreName} over ${tasks} only`
    : scoring.scoreName;
}

import { parseMark, type ScoredItem, summarize, type TaskSummary } from "@/lib/protocols/score-summary";
import type { Interval } from "@/lib/stats/bootstrap";
import { pairedBootstrap, type SystemFigures } from "@/lib/stats/paired-bootstrap";
import type { Board } from "./board";
import type { Entrant } from "./entrants";
import { remembering } from "./remembering";

/** Scores and intervals run from 0 to 100. */
export interface Standing {
  score: number;
  interval: Interval | null;
  tasks: Record<string, TaskSummary & { interval: Interval | null; mark: string }>;
}

export interface Difference {
  /** The ids of two entries, the one with the higher score first. */
  between: [string, string];
  points: number;
  interval: Interval | null;
  p: number | null;
  pHolm: number | null;
}

interface Standings {
  byId: Map<string, Standing>;
  differences: Difference[];
}

const rememberStandings = remembering<Standings>(50);

function inPoints(interval: Interval | null | undefined): Interval | null {
  return interval ? [100 * interval[0], 100 * interval[1]] : null;
}

function scoredItems({ references }: Board, { tally }: Entrant): ScoredItem[] {
  return references.flatMap(({ task }, at) => {
    const score = tally.scores[at] ?? NaN;
    return Number.isNaN(score) ? [] : [{ task, score, parsed: tally.parsed[at] === 1 }];
  });
}

function standingOf(board: Board, entrant: Entrant, figures: SystemFigures | undefined): Standing {
  const { score, tasks } = summarize(board.scoring, scoredItems(board, entrant));
  const withIntervals = Object.entries(tasks).map(([key, task]) => {
    const interval = inPoints(figures?.groups[key]?.interval);
    return [key, { ...task, interval, mark: parseMark(task) }] as const;
  });
  return {
    score: score ?? NaN,
    interval: inPoints(figures?.total.interval),
    tasks: Object.fromEntries(withIntervals),
  };
}

async function compare(board: Board, entrants: readonly Entrant[]): Promise<Standings> {
  const { references, giveWay } = board;
  const isScored = (at: number): boolean => !Number.isNaN(entrants[0]?.tally.scores[at] ?? NaN);
  const table = {
    clusters: [...new Set(references.map(({ clip }) => clip))].sort(),
    questions: references
      .filter((_, at) => isScored(at))
      .map(({ clip, task }) => ({ cluster: clip, group: task })),
    scores: entrants.map(({ tally }) => tally.scores.filter((_, at) => isScored(at))),
  };
  const { systems, comparisons } = await pairedBootstrap(table, { giveWay });

  const byId = new Map<string, Standing>();
  for (const [at, entrant] of entrants.entries()) {
    byId.set(entrant.id, standingOf(board, entrant, systems[at]));
    await giveWay();
  }
  const differences = comparisons.map(({ systems, value, interval, p, pHolm }): Difference => {
    const [first = "", second = ""] = systems.map((at) => entrants[at]?.id);
    const points = Math.abs(100 * value);
    return value >= 0
      ? { between: [first, second], points, interval: inPoints(interval), p, pHolm }
      : {
          between: [second, first],
          points,
          interval: inPoints(interval && [-interval[1], -interval[0]]),
          p,
          pHolm,
        };
  });
  return { byId, differences };
}

/** Of complete entrants that were all asked the same lines. */
export function standingsOf(
  board: Board,
  judgeKey: string,
  entrants: readonly Entrant[],
): Promise<Standings> {
  const key = JSON.stringify([board.benchmark.id, judgeKey, entrants.map(({ id }) => id)]);
  const version = JSON.stringify(entrants.map((entrant) => entrant.version));
  return rememberStandings(key, version, () => compare(board, entrants));
}

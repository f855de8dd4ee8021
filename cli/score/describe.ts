import type { Pair } from "@/lib/pipeline/evaluation/read-lines";
import { PARSE_MARK_LEGEND, parseMark, type ScoreSummary } from "@/lib/protocols/score-summary";
import type { Scoring } from "@/lib/protocols/scoring";
import { type Figure, pairedBootstrap, type SystemFigures } from "@/lib/stats/paired-bootstrap";
import { aligned } from "./aligned";
import type { MarkedItem } from "./marking";

function fixed(score: number | null | undefined): string {
  return score?.toFixed(2) ?? "–";
}

function intervalOf(figure: Figure | undefined): string {
  return figure?.interval?.map((bound) => fixed(100 * bound)).join(" to ") ?? "–";
}

/** The same resamples as on the leaderboard. None where a pair does not say which clip it is from. */
async function resample(
  pairs: readonly Pair[],
  items: readonly MarkedItem[],
): Promise<SystemFigures | undefined> {
  if (pairs.some(({ clip }) => clip === "")) return undefined;
  const { systems } = await pairedBootstrap({
    clusters: [...new Set(pairs.map(({ clip }) => clip))].sort(),
    questions: items.map(({ clip, task }) => ({ cluster: clip, group: task })),
    scores: [items.map(({ score }) => score)],
  });
  return systems[0];
}

interface Result {
  name: string;
  summary: ScoreSummary;
  pairs: readonly Pair[];
  items: readonly MarkedItem[];
}

export async function describe(scoring: Scoring, { name, summary, pairs, items }: Result): Promise<string[]> {
  const figures = await resample(pairs, items);
  const rows = scoring.tasks.flatMap(({ key, name }) => {
    const task = summary.tasks[key];
    if (!task) return [];
    const score = `${fixed(task.score)}${parseMark(task) || " "}`;
    const parsed = `${task.parsed}/${task.n}`;
    return [[`${key} ${name}`, score, intervalOf(figures?.groups[key]), parsed, fixed(task.scoreParsed)]];
  });
  const interval = figures?.total.interval ? `, 95% interval ${intervalOf(figures.total)}` : "";
  return [
    `${name}: ${fixed(summary.score)}${interval}`,
    "",
    ...aligned([["Task", "Score ", "95% interval", "Parsed", "Score if parsed"], ...rows]),
    ...(Object.values(summary.tasks).some(parseMark) ? ["", PARSE_MARK_LEGEND] : []),
  ];
}

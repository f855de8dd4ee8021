import type { z } from "zod";
import { counted } from "@/lib/formats/count";
import { nameOfScore, PARSE_MARK_LEGEND } from "@/lib/protocols/score-summary";
import { SCORE_RESAMPLES } from "@/lib/stats/paired-bootstrap";
import type { Actor } from "@/lib/team/access";
import type { BenchmarkView } from "../evaluation/benchmarks";
import { openBoard } from "./board";
import { ablation, breakdowns, type Confusion, confusions, fieldScores, type Grid } from "./details";
import { type Entrant, entrantsOn } from "./entrants";
import { chooseJudge, FILES, type JudgeChoice, type judgeQuerySchema, judgesOf, NO_JUDGE } from "./judges";
import { setupOf } from "./setup-words";
import { type Difference, type Standing, standingsOf } from "./standings";

/** With fewer, a bootstrap's intervals are too narrow. */
const ENOUGH_CLIPS = 30;

export interface Entry {
  /** The evaluation's, or `majority`. */
  id: string;
  name: string;
  setup: string;
  isBaseline: boolean;
  alsoDrafted: boolean;
  /** From 1; equal scores share one. Null without a score, and for a sample, which is compared with nothing. */
  rank: number | null;
  standing: Standing | null;
  /** Why it has no score, or what to know about the one that it has. */
  notes: string[];
}

export interface Leaderboard {
  benchmark: BenchmarkView;
  judge: JudgeChoice;
  judges: JudgeChoice[];
  /** What the score may be called, and the same for a column's head. */
  scoreName: string;
  scoreHeading: string;
  /** Those that the score covers. */
  tasks: { key: string; name: string }[];
  /** The best first. */
  entries: Entry[];
  differences: Difference[];
  /** How to read the table, and what may mislead in it. */
  legend: string[];
  cautions: string[];
  fields: Grid;
  breakdowns: Grid[];
  ablation: Grid;
  confusions: Confusion[];
}

function notesOn({ evaluation, tally, obstacle }: Entrant): string[] {
  if (obstacle) return [obstacle];
  const notes = [
    evaluation?.sample && `On a sample of ${counted(evaluation.sample.length, "pair")}, and so not ranked.`,
    tally.unanswered > 0 && `Its file lacks ${counted(tally.unanswered, "answer")}, scored as zero.`,
    tally.underrated > 0 && `Fewer ratings than are due for ${counted(tally.underrated, "text")}.`,
  ];
  return notes.filter((note) => typeof note === "string");
}

function entryOf(entrant: Entrant, standing: Standing | undefined, rank: number | null): Entry {
  const { id, name, evaluation } = entrant;
  return {
    id,
    name,
    setup: setupOf(evaluation),
    isBaseline: evaluation === null,
    alsoDrafted: evaluation?.alsoDrafted ?? false,
    rank,
    standing: standing ?? null,
    notes: notesOn(entrant),
  };
}

function cautionsOn({ clips }: BenchmarkView, judge: JudgeChoice): string[] {
  const cautions = [
    clips < ENOUGH_CLIPS &&
      `With only ${counted(clips, "clip")}, the figures are less certain than their intervals and p-values say.`,
    judge.key === FILES && "The ratings were uploaded. The scores compare only if one judge made them all.",
  ];
  return cautions.filter((caution) => caution !== false);
}

export async function getLeaderboard(
  actor: Actor,
  projectId: string,
  benchmarkId: string,
  query: z.infer<typeof judgeQuerySchema> = {},
): Promise<Leaderboard> {
  const board = await openBoard(actor, projectId, benchmarkId);
  const { benchmark, scoring, evaluations } = board;
  const judge = chooseJudge(evaluations, query.judge);
  const entrants = await entrantsOn(board, judge.key);

  const ranked = entrants.filter(({ obstacle, evaluation }) => !obstacle && !evaluation?.sample);
  const { byId, differences } = await standingsOf(board, judge.key, ranked);
  // Rounded, so that scores which are equal on paper are equal here.
  const scoreOf = ({ id }: Entrant): number => Number(byId.get(id)?.score.toFixed(9));
  const best = ranked.toSorted((a, b) => scoreOf(b) - scoreOf(a));
  const entries = best.map((entrant) => {
    const rank = 1 + best.filter((other) => scoreOf(other) > scoreOf(entrant)).length;
    return entryOf(entrant, byId.get(entrant.id), rank);
  });
  for (const entrant of entrants.filter((each) => !ranked.includes(each))) {
    const alone = entrant.obstacle ? undefined : await standingsOf(board, judge.key, [entrant]);
    entries.push(entryOf(entrant, alone?.byId.get(entrant.id), null));
  }

  const tasks = scoring.tasks.filter(({ key }) => entries[0]?.standing?.tasks[key]);
  const labelsAlone = judge.key === NO_JUDGE;
  const covered = tasks.map(({ key }) => key);
  const resamples = SCORE_RESAMPLES.toLocaleString("en");
  return {
    benchmark,
    judge,
    judges: judgesOf(evaluations),
    scoreName: nameOfScore(scoring, covered, labelsAlone),
    scoreHeading: labelsAlone ? "Labels alone" : nameOfScore(scoring, covered, false),
    tasks,
    entries,
    differences,
    legend: [
      `95% intervals from ${resamples} resamples of ${counted(benchmark.clips, "clip")}.`,
      PARSE_MARK_LEGEND,
    ],
    cautions: cautionsOn(benchmark, judge),
    fields: fieldScores(scoring, best),
    breakdowns: breakdowns(scoring, best),
    ablation: ablation(best, byId),
    confusions: confusions(scoring, best),
  };
}

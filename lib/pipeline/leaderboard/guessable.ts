import { isDeepStrictEqual } from "node:util";
import { z } from "zod";
import { counted } from "@/lib/formats/count";
import { db } from "@/lib/platform/database/client";
import type { QaPair } from "@/lib/platform/database/generated/client";
import { textSchema } from "@/lib/protocols/text-schema";
import { type Actor, authorize } from "@/lib/team/access";
import { logActivity } from "@/lib/team/activity";
import type { QaLine } from "../evaluation/benchmarks";
import { reopenPair } from "../qa/reopen-pair";
import { type Board, openBoard, pagesOf } from "./board";
import { entrantsOn } from "./entrants";
import { chooseJudge, judgeQuerySchema, NO_JUDGE } from "./judges";

/** The judge's mark for an answer whose core is right. */
const ANSWERED_WELL = 0.75;

export const sendBackSchema = judgeQuerySchema.extend({
  ids: z.array(textSchema(1000)).optional().describe("Left out, every such pair that is approved."),
});

/**
 * What has become of the pair in the project. Only one that is `approved` can be sent back; `confirmed` is
 * approved again after that.
 */
export type PairFate = "approved" | "pending" | "confirmed" | "rejected" | "changed" | "absent";

export interface GuessablePair {
  id: string;
  task: string;
  clip: string;
  /** The best score from the question alone, from 0 to 1, and whose it is. */
  score: number;
  by: string;
  fate: PairFate;
}

export interface Guessables {
  /** How many evaluations were given the question alone and have a score on some pair. */
  runs: number;
  threshold: number;
  /** The best guessed first. */
  pairs: GuessablePair[];
}

type Guess = Omit<GuessablePair, "fate">;
type Row = Pick<QaPair, "id" | "line" | "state" | "doubt">;

async function guessesOn(board: Board, judgeKey: string): Promise<{ runs: number; guesses: Guess[] }> {
  const evaluations = board.evaluations.filter(({ settings }) => settings.evidence === "question");
  const entrants = await entrantsOn({ ...board, evaluations }, judgeKey);
  const runs = entrants.filter(({ evaluation, tally }) => evaluation && !tally.scores.every(Number.isNaN));
  const guesses = board.references.flatMap(({ id, task, clip }, at) =>
    runs
      .map(({ name, tally }) => ({ id, task, clip, by: name, score: tally.scores[at] ?? NaN }))
      .filter(({ score }) => score >= ANSWERED_WELL - 1e-9)
      .sort((a, b) => b.score - a.score)
      .slice(0, 1),
  );
  return { runs: runs.length, guesses: guesses.sort((a, b) => b.score - a.score) };
}

function fateOf(row: Row | undefined, frozen: QaLine): PairFate {
  if (!row) return "absent";
  const { question, answer } = JSON.parse(row.line) as QaLine;
  const isSame = question === frozen.question && isDeepStrictEqual(answer, frozen.answer);
  if (!isSame || row.state === "outdated") return "changed";
  return row.state === "approved" && row.doubt !== null ? "confirmed" : row.state;
}

/** An exported id is its episode's key and the pair's, and either may hold a colon. */
function possibleEpisodeKeys(id: string): string[] {
  return Array.from(id.matchAll(/:/g), ({ index }) => id.slice(0, index));
}

async function withFates(
  board: Board,
  guesses: readonly Guess[],
): Promise<{ pair: GuessablePair; row?: Row }[]> {
  const found: { pair: GuessablePair; row?: Row }[] = [];
  for (const page of pagesOf(guesses)) {
    const ids = page.map(({ id }) => id);
    const lines = await db().benchmarkLine.findMany({
      where: { benchmarkId: board.benchmark.id, id: { in: ids } },
    });
    const rows = await db().qaPair.findMany({
      where: {
        projectId: board.projectId,
        episode: { current: true, key: { in: ids.flatMap(possibleEpisodeKeys) } },
      },
      select: {
        id: true,
        key: true,
        line: true,
        state: true,
        doubt: true,
        episode: { select: { key: true } },
      },
    });
    for (const guess of page) {
      const row = rows.find(({ episode, key }) => `${episode.key}:${key}` === guess.id);
      const frozen = JSON.parse(lines.find(({ id }) => id === guess.id)?.json ?? "{}") as QaLine;
      found.push({ pair: { ...guess, fate: fateOf(row, frozen) }, row });
    }
  }
  return found;
}

export async function listGuessable(
  actor: Actor,
  projectId: string,
  benchmarkId: string,
  query: z.infer<typeof judgeQuerySchema> = {},
): Promise<Guessables> {
  const board = await openBoard(actor, projectId, benchmarkId);
  const { runs, guesses } = await guessesOn(board, chooseJudge(board.evaluations, query.judge).key);
  return { runs, threshold: ANSWERED_WELL, pairs: (await withFates(board, guesses)).map(({ pair }) => pair) };
}

/** Makes them pending again. The benchmark itself is frozen, and keeps them. */
export async function sendBackGuessable(
  actor: Actor,
  projectId: string,
  benchmarkId: string,
  { judge, ids }: z.infer<typeof sendBackSchema>,
): Promise<{ sent: number }> {
  await authorize(actor, projectId, "review");
  const board = await openBoard(actor, projectId, benchmarkId);
  const judgeKey = chooseJudge(board.evaluations, judge).key;
  const { guesses } = await guessesOn(board, judgeKey);
  const chosen = ids && new Set(ids);
  const measure = judgeKey === NO_JUDGE ? " on its labels" : "";

  let sent = 0;
  const wanted = guesses.filter(({ id }) => chosen?.has(id) ?? true);
  for (const { pair, row } of await withFates(board, wanted)) {
    if (!row || pair.fate !== "approved") continue;
    const doubt =
      `"${pair.by}" scored ${Math.round(100 * pair.score)} of 100${measure} from the question alone, ` +
      "without the video or the subtitles. Does the question give the answer away?";
    if (await reopenPair(row, doubt)) sent++;
  }
  if (sent > 0) await logActivity(actor, projectId, `sent ${counted(sent, "pair")} back to validation`);
  return { sent };
}

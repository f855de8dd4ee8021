import { db } from "@/lib/platform/database/client";
import type { BaselineQuestion } from "@/lib/platform/database/generated/client";
import { nameOfScore } from "@/lib/protocols/score-summary";
import { groupBy } from "@/lib/stats/groups";
import { sum } from "@/lib/stats/statistic";
import type { Actor } from "@/lib/team/access";
import type { EvaluationView } from "../evaluation/results";
import { type Board, openBoard } from "../leaderboard/board";
import { type Entrant, entrantsOn } from "../leaderboard/entrants";
import { keyOfJudge, NO_JUDGE } from "../leaderboard/judges";
import { type Standing, standingsOf } from "../leaderboard/standings";
import { isFree } from "./pool";
import { unseenBy } from "./seen-clips";

export interface Comparison {
  scoreName: string;
  tasks: string[];
  /** People, then the best model first. */
  rows: { id: string; name: string; standing: Standing }[];
}

export interface BaselineView {
  id: string;
  name: string;
  seed: string;
  isOpen: boolean;
  tasks: { key: string; asked: number; answered: number }[];
  /** How many have answered. */
  people: number;
  /** The questions that are left over even if every member answers all that they may. */
  stranded: number;
  /** Null until the sample is answered. Of labels alone, until a judge has rated all its texts. */
  comparison: Comparison | null;
  isJudged: boolean;
}

async function countStranded(projectId: string, questions: readonly BaselineQuestion[]): Promise<number> {
  const waiting = questions.filter((question) => !question.answeredAt && isFree(question));
  if (waiting.length === 0) return 0;
  const members = await db().membership.findMany({
    where: { projectId, user: { archivedAt: null, isModel: false } },
    include: { user: true },
  });
  const tests = [];
  for (const { userId, role, user } of members) {
    tests.push(await unseenBy(db(), { projectId, userId }, role === "lead" || user.isAdmin));
  }
  const shortfalls = [];
  for (const onClip of groupBy(waiting, ({ clipKey }) => clipKey).values()) {
    shortfalls.push(Math.max(0, onClip.length - tests.filter((isUnseen) => isUnseen(onClip[0])).length));
  }
  return sum(shortfalls);
}

/** The model, as if it had been asked what people were and nothing else. */
function onSampleOf(people: Entrant, model: Entrant): Entrant {
  const scores = model.tally.scores.map((score, at) => (Number.isNaN(people.tally.scores[at]) ? NaN : score));
  return { ...model, tally: { ...model.tally, scores } };
}

async function compareUnder(
  board: Board,
  { id }: EvaluationView,
  judgeKey: string,
): Promise<Comparison | null> {
  const entrants = (await entrantsOn(board, judgeKey)).filter(({ obstacle }) => !obstacle);
  const people = entrants.find((entrant) => entrant.id === id);
  if (!people) return null;
  const models = entrants
    .filter(({ evaluation }) => !evaluation?.sample)
    .map((model) => onSampleOf(people, model));
  const { byId } = await standingsOf(board, judgeKey, [people, ...models]);
  const rowsOf = (some: Entrant[]): Comparison["rows"] =>
    some.flatMap(({ id, name }) => {
      const standing = byId.get(id);
      return standing ? { id, name, standing } : [];
    });
  const tasks = board.scoring.tasks.map(({ key }) => key).filter((key) => byId.get(id)?.tasks[key]);
  return {
    scoreName: nameOfScore(board.scoring, tasks, judgeKey === NO_JUDGE),
    tasks,
    rows: [...rowsOf([people]), ...rowsOf(models).sort((a, b) => b.standing.score - a.standing.score)],
  };
}

async function compare(
  board: Board,
  evaluation: EvaluationView,
): Promise<Pick<BaselineView, "comparison" | "isJudged">> {
  const judged = evaluation.judge && (await compareUnder(board, evaluation, keyOfJudge(evaluation.judge)));
  return {
    comparison: judged ?? (await compareUnder(board, evaluation, NO_JUDGE)),
    isJudged: judged !== null,
  };
}

/** The oldest first. One whose evaluation is off the leaderboard is left out. */
export async function listBaselines(
  actor: Actor,
  projectId: string,
  benchmarkId: string,
): Promise<BaselineView[]> {
  const board = await openBoard(actor, projectId, benchmarkId);
  const views: BaselineView[] = [];
  for (const evaluation of board.evaluations) {
    const baseline = await db().baseline.findUnique({
      where: { evaluationId: evaluation.id },
      include: { questions: true },
    });
    if (!baseline) continue;
    const { id, seed, closedAt, questions } = baseline;
    const answered = questions.filter(({ answeredAt }) => answeredAt);
    const tasks = board.scoring.tasks.map(({ key }) => ({
      key,
      asked: questions.filter(({ task }) => task === key).length,
      answered: answered.filter(({ task }) => task === key).length,
    }));
    const isComplete = answered.length === evaluation.sample?.length;
    views.push({
      id,
      name: evaluation.name,
      seed,
      isOpen: closedAt === null,
      tasks: tasks.filter(({ asked }) => asked > 0),
      people: new Set(answered.map(({ userId }) => userId)).size,
      stranded: closedAt ? 0 : await countStranded(projectId, questions),
      ...(isComplete ? await compare(board, evaluation) : { comparison: null, isJudged: false }),
    });
  }
  return views;
}

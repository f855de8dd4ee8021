import { nameOfScore, type ScoreSummary, summarize } from "@/lib/protocols/score-summary";
import { scoringOf } from "@/lib/protocols/scoring";
import { groupBy } from "@/lib/stats/groups";
import type { Actor } from "@/lib/team/access";
import { protocolOf } from "../projects";
import { readLines } from "./benchmarks";
import { type EvaluationStatus, requireEvaluation } from "./evaluations";
import { resultsOf } from "./results";

/** One evaluation's score, and what it may be called. There is none while the evaluation is incomplete. */
export async function scoreOf(
  actor: Actor,
  projectId: string,
  evaluation: EvaluationStatus,
): Promise<(ScoreSummary & { name: string }) | null> {
  const { project } = await requireEvaluation(actor, projectId, evaluation.id);
  if (!evaluation.isComplete) return null;
  const scoring = scoringOf(protocolOf(project).protocol);
  const { answers, ratings } = await resultsOf(evaluation);
  const ratingsById = groupBy(ratings, ({ id }) => id);
  const labelsAlone = evaluation.judge === null;
  const items = (await readLines(evaluation.benchmarkId))
    .filter(({ id }) => evaluation.sample?.includes(id) ?? true)
    .flatMap((line) => {
      const answer = scoring.readAnswer(line, answers.get(line.id));
      const { score } = scoring.scoreItem(
        line,
        answer,
        labelsAlone ? "labels alone" : (ratingsById.get(line.id) ?? []),
      );
      return score === null ? [] : { task: line.task, score, parsed: answer !== null };
    });
  const summary = summarize(scoring, items);
  return { name: nameOfScore(scoring, Object.keys(summary.tasks), labelsAlone), ...summary };
}

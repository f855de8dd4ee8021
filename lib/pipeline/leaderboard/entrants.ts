import { counted } from "@/lib/formats/count";
import { db } from "@/lib/platform/database/client";
import type { JsonObject } from "@/lib/protocols/protocol";
import type { FieldRating, LabelsAlone } from "@/lib/protocols/scoring";
import { groupBy } from "@/lib/stats/groups";
import type { EvaluationView } from "../evaluation/results";
import { type Board, pagesOf, type Reference } from "./board";
import { FILES, keyOfJudge, nameOfJudge, NO_JUDGE } from "./judges";
import { remembering } from "./remembering";
import { addLine, newTally, type Tally } from "./tally";

export const BASELINE = { id: "majority", name: "Majority labels" };

/** An evaluation or the baseline, scored under one judge. */
export interface Entrant {
  id: string;
  name: string;
  /** Null for the baseline. */
  evaluation: EvaluationView | null;
  tally: Tally;
  /** Why it has no score. */
  obstacle: string | null;
  /** Changes whenever its scores may have. */
  version: string;
}

const rememberTally = remembering<Tally>(200);

export function isRatedBy({ judge }: EvaluationView, judgeKey: string): boolean {
  return judge !== null && keyOfJudge(judge) === judgeKey;
}

/** Another judge's ratings are never used. */
export function ratingsUnder(
  judgeKey: string,
  evaluation: EvaluationView | null,
  ratings: readonly FieldRating[] = [],
): readonly FieldRating[] | LabelsAlone {
  if (judgeKey === NO_JUDGE) return "labels alone";
  return evaluation && isRatedBy(evaluation, judgeKey) ? ratings : [];
}

/** A file that leaves a line out has given its answer. A provider that has not replied has not. */
export function countsSilenceAsZero({ method }: EvaluationView): boolean {
  return method === "uploaded";
}

async function tallyEvaluation(board: Board, evaluation: EvaluationView, judgeKey: string): Promise<Tally> {
  const { scoring, references, giveWay } = board;
  const tally = newTally(scoring, references.length);
  const sample = evaluation.sample && new Set(evaluation.sample);
  const asked = [...references.entries()].filter(([, { id }]) => sample?.has(id) ?? true);

  for (const page of pagesOf(asked)) {
    const where = { evaluationId: evaluation.id, lineId: { in: page.map(([, { id }]) => id) } };
    const answers = await db().evaluationAnswer.findMany({ where, select: { lineId: true, text: true } });
    const texts = new Map(answers.map(({ lineId, text }) => [lineId, text]));
    const rows = isRatedBy(evaluation, judgeKey)
      ? await db().evaluationRating.findMany({
          where,
          orderBy: { repeat: "asc" },
          select: { lineId: true, field: true, adequacy: true, redundancy: true },
        })
      : [];
    const ratings = groupBy(rows, ({ lineId }) => lineId);

    for (const [at, reference] of page) {
      const text = texts.get(reference.id);
      if (text === undefined) tally.unanswered++;
      if (text === undefined && !countsSilenceAsZero(evaluation)) continue;
      const answer = scoring.readAnswer(reference, text);
      const own = ratingsUnder(judgeKey, evaluation, ratings.get(reference.id));
      addLine(tally, scoring, {
        at,
        reference,
        parsed: answer !== null,
        ...scoring.scoreItem(reference, answer, own),
      });
      await giveWay();
    }
  }
  return tally;
}

const rememberMajority = remembering<Map<string, JsonObject>>(4);

export async function majorityAnswerer(board: Board): Promise<(reference: Reference) => JsonObject> {
  const { benchmark, scoring, references, giveWay } = board;
  const answers = await rememberMajority(benchmark.id, "never changed", async () => {
    // Reading a reference for the first time is the slow part, so that is done in turns.
    for (const reference of references) {
      scoring.faultIn(reference);
      await giveWay();
    }
    return scoring.majorityAnswers(references);
  });
  return ({ task }) => answers.get(task) ?? {};
}

async function tallyBaseline(board: Board, judgeKey: string): Promise<Tally> {
  const { scoring, references, giveWay } = board;
  const tally = newTally(scoring, references.length);
  const answerTo = await majorityAnswerer(board);
  for (const [at, reference] of references.entries()) {
    const scored = scoring.scoreItem(reference, answerTo(reference), ratingsUnder(judgeKey, null));
    addLine(tally, scoring, { at, reference, parsed: true, ...scored });
    await giveWay();
  }
  return tally;
}

function obstacleTo(evaluation: EvaluationView, tally: Tally, judgeKey: string): string | null {
  const { judge } = evaluation;
  if (tally.unanswered > 0 && !countsSilenceAsZero(evaluation)) {
    return `Incomplete: no answer yet to ${counted(tally.unanswered, "question")}.`;
  }
  // A file has all the ratings that it will ever have.
  const lacking = tally.unrated + (judgeKey === FILES ? 0 : tally.underrated);
  if (lacking === 0) return tally.scores.every(Number.isNaN) ? "None of its pairs has a label field." : null;
  if (!judge) return "No judge has rated its texts.";
  return isRatedBy(evaluation, judgeKey)
    ? `Incomplete: ratings are lacking for ${counted(lacking, "text")}.`
    : `Rated by another judge: ${nameOfJudge(judge)}.`;
}

async function versionOf({ id: evaluationId, judge, sample }: EvaluationView): Promise<string> {
  const where = { evaluationId };
  const answers = await db().evaluationAnswer.aggregate({ where, _count: true, _max: { createdAt: true } });
  // Ratings have no date, and a file's can be replaced by as many others. So their contents are hashed.
  const ratings = await db().$queryRaw<{ digest: string | null }[]>`
    SELECT sum(hashtext(concat_ws(' ', "lineId", field, repeat, adequacy, redundancy)))::text AS digest
    FROM "EvaluationRating" WHERE "evaluationId" = ${evaluationId}`;
  return JSON.stringify([answers, ratings, judge, sample?.length]);
}

/** The evaluations, the oldest first, and then the baseline. */
export async function entrantsOn(board: Board, judgeKey: string): Promise<Entrant[]> {
  const entrants: Entrant[] = [];
  for (const evaluation of board.evaluations) {
    const { id, name } = evaluation;
    const version = await versionOf(evaluation);
    const tally = await rememberTally(`${id} ${judgeKey}`, version, () =>
      tallyEvaluation(board, evaluation, judgeKey),
    );
    entrants.push({
      id,
      name,
      evaluation,
      tally,
      version,
      obstacle: obstacleTo(evaluation, tally, judgeKey),
    });
  }
  const tally = await rememberTally(`${board.benchmark.id} ${judgeKey}`, "", () =>
    tallyBaseline(board, judgeKey),
  );
  const obstacle = tally.scores.every(Number.isNaN) ? "No pair has a label field." : null;
  return [...entrants, { ...BASELINE, evaluation: null, tally, version: "", obstacle }];
}

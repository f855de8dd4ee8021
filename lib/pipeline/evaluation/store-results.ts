import { type Prisma, transaction } from "@/lib/platform/database/client";
import { toJson } from "@/lib/platform/database/json";
import type { Scoring, TextRating } from "@/lib/protocols/scoring";
import { storableText } from "@/lib/protocols/value";
import type { GivenAnswer } from "./answerer";
import type { QaLine } from "./benchmarks";
import { ratingsDue } from "./rate";
import type { Judge } from "./settings";

/** An answer as it is stored, whoever gave it. */
export function answerRow(
  scoring: Scoring,
  evaluationId: string,
  line: QaLine,
  given: GivenAnswer,
): Prisma.EvaluationAnswerCreateManyInput {
  const text = storableText(given.text);
  const calls = (given.calls ?? []).map((call) => ({ ...call, prompt: storableText(call.prompt) }));
  return {
    evaluationId,
    lineId: line.id,
    text,
    note: given.note,
    calls: toJson(calls),
    isParsed: scoring.readAnswer(line, text) !== null,
    ratingsShort: ratingsDue(scoring, line, text).length,
  };
}

interface NewRating extends TextRating {
  evaluationId: string;
  lineId: string;
  field: string;
  repeat: number;
  reasons: string;
}

/** Stores a rating that was due, once. It is dropped where the judge has been replaced meanwhile. */
export function storeRating(rating: NewRating, judge: Judge): Promise<void> {
  const { evaluationId, lineId } = rating;
  return transaction(async (tx) => {
    const isJudge = await tx.$queryRaw<unknown[]>`
      SELECT 1 FROM "Evaluation" WHERE id = ${evaluationId} AND judge = ${JSON.stringify(judge)}::jsonb FOR SHARE`;
    if (isJudge.length === 0) return;
    const data = { ...rating, judge: judge.name, promptVersion: judge.promptVersion };
    const { count } = await tx.evaluationRating.createMany({ data, skipDuplicates: true });
    await tx.evaluationAnswer.update({
      where: { evaluationId_lineId: { evaluationId, lineId } },
      data: { ratingsShort: { decrement: count } },
      select: { lineId: true },
    });
  });
}

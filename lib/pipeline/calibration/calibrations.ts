import { z } from "zod";
import { db, type Prisma } from "@/lib/platform/database/client";
import { ExpectedError } from "@/lib/platform/errors";
import { wholeNumber } from "@/lib/platform/models/limits";
import { type Scoring, scoringOf } from "@/lib/protocols/scoring";
import { textSchema } from "@/lib/protocols/text-schema";
import { type Actor, authorize } from "@/lib/team/access";
import { seedSchema } from "../baseline/baselines";
import { type BenchmarkView, readLines, requireBenchmark } from "../evaluation/benchmarks";
import { evaluationsOn, type EvaluationView } from "../evaluation/results";
import { isRatedBy } from "../leaderboard/entrants";
import { type JudgeChoice, judgesOf, NO_JUDGE } from "../leaderboard/judges";
import { protocolOf } from "../projects";

export const newCalibrationSchema = z.object({
  benchmarkId: textSchema(100),
  judge: textSchema(500)
    .optional()
    .describe("The key of one of the leaderboard's judges. Default: the first."),
  size: wholeNumber(1, 1000).default(100).describe("How many texts."),
  seed: seedSchema,
});

interface Drawn {
  evaluationId: string;
  lineId: string;
  field: string;
  adequacy: number;
}

/** Without people's answers, so that nobody rates their own. */
async function modelsOn(benchmark: BenchmarkView): Promise<EvaluationView[]> {
  return (await evaluationsOn(benchmark)).filter(({ method }) => method !== "people");
}

export async function judgesOn(benchmark: BenchmarkView): Promise<JudgeChoice[]> {
  return judgesOf(await modelsOn(benchmark)).filter(({ key }) => key !== NO_JUDGE);
}

/** A simple random sample, drawn in the database, since a leaderboard has hundreds of thousands of ratings. */
function draw(evaluationIds: string[], seed: string, size: number): Promise<Drawn[]> {
  return db().$queryRaw<Drawn[]>`
    SELECT "evaluationId", "lineId", field, round(avg(adequacy)::numeric, 9)::float8 AS adequacy
    FROM "EvaluationRating" WHERE "evaluationId" = ANY(${evaluationIds})
    GROUP BY "evaluationId", "lineId", field
    ORDER BY md5(concat_ws(' ', ${seed}::text, "evaluationId", "lineId", field))
    LIMIT ${size}`;
}

type NewText = Omit<Prisma.CalibrationTextCreateManyCalibrationInput, "position">;

/** Undefined for a rating, from a file, of a text that is not scored. */
async function textOf(scoring: Scoring, benchmarkId: string, drawn: Drawn): Promise<NewText | undefined> {
  const { evaluationId, lineId } = drawn;
  const [line] = await readLines(benchmarkId, { id: lineId });
  if (!line) return undefined;
  const given = await db().evaluationAnswer.findFirst({
    where: { evaluationId, lineId },
    select: { text: true },
  });
  const texts = scoring.textsToRate(line, scoring.readAnswer(line, given?.text));
  const text = texts.find(({ field }) => field === drawn.field);
  const clip = await db().benchmarkClip.findFirstOrThrow({
    where: { benchmarkId, key: line.clip },
    select: { itemId: true },
  });
  return text && { ...drawn, ...clip, clipKey: line.clip, reference: text.reference, answer: text.answer };
}

export async function createCalibration(
  actor: Actor,
  projectId: string,
  { benchmarkId, judge: judgeKey, size, seed }: z.infer<typeof newCalibrationSchema>,
): Promise<{ id: string }> {
  const { project } = await authorize(actor, projectId, "seeReports");
  const benchmark = await requireBenchmark(actor, projectId, benchmarkId);
  const judge = (await judgesOn(benchmark)).find(({ key }) => judgeKey === undefined || key === judgeKey);
  const rated = (await modelsOn(benchmark)).filter((evaluation) => judge && isRatedBy(evaluation, judge.key));
  const scoring = scoringOf(protocolOf(project).protocol);

  const texts: NewText[] = [];
  for (const drawn of await draw(
    rated.map(({ id }) => id),
    seed,
    size,
  )) {
    const text = await textOf(scoring, benchmarkId, drawn);
    if (text) texts.push(text);
  }
  if (!judge || texts.length === 0) {
    throw new ExpectedError(
      "unfinished",
      "There is no text that this judge has rated. Have it rate a model's answers first.",
    );
  }
  const data = texts.map((text, position) => ({ ...text, position }));
  return db().calibration.create({
    data: { projectId, benchmarkId, judgeName: judge.name, seed, texts: { createMany: { data } } },
    select: { id: true },
  });
}

/** A closed one keeps its figures, and nobody is asked to rate its texts. */
export async function setCalibrationOpen(
  actor: Actor,
  projectId: string,
  id: string,
  isOpen: boolean,
): Promise<void> {
  await authorize(actor, projectId, "seeReports");
  const { count } = await db().calibration.updateMany({
    where: { id, projectId },
    data: { closedAt: isOpen ? null : new Date() },
  });
  if (count === 0) throw new ExpectedError("not_found", "This project has no such calibration.");
}

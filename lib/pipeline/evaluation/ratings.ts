import { counted } from "@/lib/formats/count";
import type { Problem } from "@/lib/formats/problem";
import { db, type Transaction, transaction } from "@/lib/platform/database/client";
import type { Evaluation } from "@/lib/platform/database/generated/client";
import { fromJson, toJson } from "@/lib/platform/database/json";
import { ExpectedError } from "@/lib/platform/errors";
import { type Scoring, scoringOf, type TextToRate } from "@/lib/protocols/scoring";
import { groupBy } from "@/lib/stats/groups";
import type { Actor } from "@/lib/team/access";
import type { IncomingFile } from "../intake/limits";
import { inFile } from "../intake/report";
import { protocolOf } from "../projects";
import type { UploadReport } from "./answer-files";
import { readLines } from "./benchmarks";
import { getEvaluation, lockEvaluations, requireEvaluation, requireNoRun } from "./evaluations";
import { someOf } from "./read-lines";
import { readRatings } from "./read-ratings";
import type { Judge } from "./settings";
import { receive, refusalOf } from "./uploaded-file";

export type AnsweredText = TextToRate & { lineId: string };

/** Every text in an evaluation's answers that needs a judge. */
export async function textsIn(
  scoring: Scoring,
  { id, benchmarkId }: Pick<Evaluation, "id" | "benchmarkId">,
): Promise<AnsweredText[]> {
  const rows = await db().evaluationAnswer.findMany({
    where: { evaluationId: id },
    select: { lineId: true, text: true },
  });
  const answers = new Map(rows.map(({ lineId, text }) => [lineId, text]));
  return (await readLines(benchmarkId)).flatMap((line) =>
    scoring
      .textsToRate(line, scoring.readAnswer(line, answers.get(line.id)))
      .map((text) => ({ ...text, lineId: line.id })),
  );
}

interface JudgeChange {
  judge: Judge;
  /** The texts that it has yet to rate. */
  unrated: readonly AnsweredText[];
  replaceRatings: boolean | undefined;
}

/** One evaluation never mixes two judges, so the ratings so far go. Call it under `lockEvaluations`. */
export async function changeJudge(tx: Transaction, id: string, change: JudgeChange): Promise<void> {
  const { judge, unrated, replaceRatings } = change;
  const before = await tx.evaluation.findUniqueOrThrow({ where: { id } });
  await tx.evaluation.update({ where: { id }, data: { judge: toJson(judge) } });
  const { count } = await tx.evaluationRating.deleteMany({ where: { evaluationId: id } });
  const earlier = fromJson<Judge | null>(before.judge);
  const isSameFile = judge.fileHash !== undefined && judge.fileHash === earlier?.fileHash;
  if (count > 0 && !replaceRatings && !isSameFile) {
    const held = `"${before.name}" has ${counted(count, "rating")} from "${earlier?.name ?? ""}"`;
    throw new ExpectedError("conflict", `${held}, which those from "${judge.name}" would replace.`, {
      replaces: count,
    });
  }

  await tx.evaluationAnswer.updateMany({ where: { evaluationId: id }, data: { ratingsShort: 0 } });
  const shortfalls = [...groupBy(unrated, ({ lineId }) => lineId)].map(([lineId, texts]) => ({
    lineId,
    ratingsShort: texts.reduce((sum, text) => sum + text.ratings, 0),
  }));
  for (const [ratingsShort, alike] of groupBy(shortfalls, (each) => each.ratingsShort)) {
    const lineId = { in: alike.map((each) => each.lineId) };
    await tx.evaluationAnswer.updateMany({ where: { evaluationId: id, lineId }, data: { ratingsShort } });
  }
}

function warningOn(texts: readonly AnsweredText[], words: string): Problem[] {
  const names = texts.map(({ lineId, field }) => `${lineId} ${field}`);
  return names.length > 0 ? [{ severity: "warning", message: `${words}: ${someOf(names, "text")}.` }] : [];
}

/** Makes a file the evaluation's judge. A text that it rates at least once is scored. */
export async function uploadRatings(
  actor: Actor,
  projectId: string,
  id: string,
  { file, replaceRatings }: { file: IncomingFile; replaceRatings?: boolean },
): Promise<UploadReport> {
  const { project, row } = await requireEvaluation(actor, projectId, id);
  const { fileName, fileHash, bytes } = await receive(file);
  const scoring = scoringOf(protocolOf(project).protocol);
  const { ratings, problems } = readRatings(bytes, scoring, await readLines(row.benchmarkId));
  const texts = (await textsIn(scoring, row)).map((text) => ({
    ...text,
    given: (ratings.get(text.lineId) ?? []).filter(({ field }) => field === text.field),
  }));
  const data = texts.flatMap(({ lineId, field, given }) =>
    given.map(({ adequacy, redundancy }, repeat) => {
      return { evaluationId: id, lineId, field, repeat, adequacy, redundancy, judge: fileName };
    }),
  );
  if (data.length === 0 && texts.length > 0) {
    throw refusalOf(fileName, [
      ...problems,
      { severity: "error", message: `It rates no text of "${row.name}".` },
    ]);
  }

  const unrated = texts.filter(({ given }) => given.length === 0);
  await transaction(async (tx) => {
    await lockEvaluations(tx, row.benchmarkId);
    await requireNoRun(tx, row);
    const judge = { name: fileName, model: null, promptVersion: null, fileHash };
    await changeJudge(tx, id, { judge, unrated, replaceRatings });
    await tx.evaluationRating.createMany({ data });
  });
  const thin = texts.filter(({ given, ratings: due }) => given.length > 0 && given.length < due);
  return {
    evaluation: await getEvaluation(actor, projectId, id),
    problems: inFile(fileName, [
      ...problems,
      ...warningOn(unrated, "Not rated, so there is no score yet"),
      ...warningOn(thin, `Rated fewer times than the ${scoring.scoreName} asks for`),
    ]),
  };
}

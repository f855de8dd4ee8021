import type { Problem } from "@/lib/formats/problem";
import { db, transaction } from "@/lib/platform/database/client";
import { scoringOf } from "@/lib/protocols/scoring";
import { type Actor, authorize } from "@/lib/team/access";
import type { IncomingFile } from "../intake/limits";
import { inFile } from "../intake/report";
import { protocolOf } from "../projects";
import { readLines } from "./benchmarks";
import {
  chosenBenchmark,
  type EvaluationStatus,
  freeName,
  getEvaluation,
  lockEvaluations,
  requireEvaluation,
  requireFreeName,
} from "./evaluations";
import type { BenchmarkChoice } from "./order";
import { readAnswers } from "./read-lines";
import { viewOfEvaluation } from "./results";
import { answerRow } from "./store-results";
import { receive, refusalOf } from "./uploaded-file";

const PAGE_SIZE = 100;

export interface UploadReport {
  evaluation: EvaluationStatus;
  problems: Problem[];
}

/** Makes an evaluation of answers that were produced elsewhere. The same file again is the same evaluation. */
export async function uploadAnswers(
  actor: Actor,
  projectId: string,
  { evaluationName, ...choice }: BenchmarkChoice & { evaluationName?: string },
  file: IncomingFile,
): Promise<UploadReport> {
  const { project } = await authorize(actor, projectId, "seeReports");
  const { id: benchmarkId } = await chosenBenchmark(actor, projectId, choice);
  const { fileName, stem, fileHash, bytes } = await receive(file);
  const scoring = scoringOf(protocolOf(project).protocol);
  const lines = await readLines(benchmarkId);
  const { answers, problems } = readAnswers(bytes, lines);
  if (!answers) throw refusalOf(fileName, problems);
  const rows = lines
    .filter(({ id }) => answers.has(id))
    .map((line) => {
      const answer = answers.get(line.id) ?? "";
      return answerRow(scoring, "", line, {
        text: typeof answer === "string" ? answer : JSON.stringify(answer),
      });
    });
  if (rows.length === 0) {
    const message = `No line has the id of one of the benchmark's questions, such as "${lines[0]?.id ?? ""}".`;
    throw refusalOf(fileName, [...problems, { severity: "error", message }]);
  }

  const id = await transaction(async (tx) => {
    const all = await lockEvaluations(tx, benchmarkId);
    const same = all.find(
      (row) =>
        viewOfEvaluation(row, []).settings.fileHash === fileHash && (evaluationName ?? row.name) === row.name,
    );
    if (same) return same.id;
    const name = evaluationName ? requireFreeName(evaluationName, all) : freeName(stem, all);
    const { id: evaluationId } = await tx.evaluation.create({
      data: { benchmarkId, name, method: "uploaded", settings: { fileName, fileHash } },
    });
    await tx.evaluationAnswer.createMany({ data: rows.map((row) => ({ ...row, evaluationId })) });
    return evaluationId;
  });
  return { evaluation: await getEvaluation(actor, projectId, id), problems: inFile(fileName, problems) };
}

async function* answerLines(evaluationId: string): AsyncGenerator<string> {
  for (let after = ""; ;) {
    const page = await db().evaluationAnswer.findMany({
      where: { evaluationId, lineId: { gt: after } },
      orderBy: { lineId: "asc" },
      take: PAGE_SIZE,
    });
    for (const { lineId, text, note, calls } of page) {
      yield `${JSON.stringify({ id: lineId, answer: text, note, calls })}\n`;
      after = lineId;
    }
    if (page.length < PAGE_SIZE) return;
  }
}

async function* ratingLines(evaluationId: string): AsyncGenerator<string> {
  const rows = await db().evaluationRating.findMany({
    where: { evaluationId },
    orderBy: [{ lineId: "asc" }, { field: "asc" }, { repeat: "asc" }],
  });
  for (const { lineId: id, field, adequacy, redundancy, reasons, judge, promptVersion } of rows) {
    yield `${JSON.stringify({ id, field, adequacy, redundancy, reasons, judge, prompt_version: promptVersion })}\n`;
  }
}

/** As JSON Lines that `undertone score` reads, with each answer's prompts and raw replies. */
export async function exportResults(
  actor: Actor,
  projectId: string,
  id: string,
  part: "answers" | "ratings",
): Promise<{ fileName: string; chunks: AsyncGenerator<string> }> {
  const { view } = await requireEvaluation(actor, projectId, id);
  return {
    fileName: `${view.name}.${part}.jsonl`,
    chunks: part === "answers" ? answerLines(id) : ratingLines(id),
  };
}

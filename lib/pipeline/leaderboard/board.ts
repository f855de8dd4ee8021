import { db } from "@/lib/platform/database/client";
import { labelListIn } from "@/lib/protocols/pair";
import { type Scoring, scoringOf } from "@/lib/protocols/scoring";
import { type Actor, authorize } from "@/lib/team/access";
import { type GiveWay, takingTurns } from "../agreement/give-way";
import { type BenchmarkView, type QaLine, requireBenchmark } from "../evaluation/benchmarks";
import { evaluationsOn, type EvaluationView } from "../evaluation/results";
import { protocolOf } from "../projects";
import { remembering } from "./remembering";

/** Few enough that reading one page of them, or of their ratings, keeps no save waiting. */
const LINES_A_QUERY = 50;

/** A line with no more of its question than the list of labels. The rest is most of its size, and no part of its score. */
export type Reference = Pick<QaLine, "id" | "task" | "clip" | "question" | "known" | "answer">;

/** A benchmark with what is needed to score its evaluations. */
export interface Board {
  projectId: string;
  benchmark: BenchmarkView;
  scoring: Scoring;
  evaluations: EvaluationView[];
  references: readonly Reference[];
  giveWay: GiveWay;
}

const rememberReferences = remembering<Reference[]>(4);

async function readReferences({ id: benchmarkId }: BenchmarkView): Promise<Reference[]> {
  const ids = await db().benchmarkLine.findMany({
    where: { benchmarkId },
    orderBy: { position: "asc" },
    select: { id: true },
  });
  const references: Reference[] = [];
  // One string for each list: a slice would keep its whole question in memory.
  const lists = new Map<string, string>();
  for (const page of pagesOf(ids)) {
    const rows = await db().benchmarkLine.findMany({
      where: { benchmarkId, id: { in: page.map(({ id }) => id) } },
      orderBy: { position: "asc" },
      select: { json: true },
    });
    for (const { json } of rows) {
      const { id, task, clip, question, known, answer } = JSON.parse(json) as QaLine;
      const list = labelListIn(question);
      if (!lists.has(list)) lists.set(list, list);
      references.push({ id, task, clip, question: lists.get(list) ?? list, known, answer });
    }
  }
  return references;
}

export function* pagesOf<T>(list: readonly T[]): Generator<T[]> {
  for (let start = 0; start < list.length; start += LINES_A_QUERY) {
    yield list.slice(start, start + LINES_A_QUERY);
  }
}

export async function openBoard(actor: Actor, projectId: string, benchmarkId: string): Promise<Board> {
  const { project } = await authorize(actor, projectId, "seeReports");
  const benchmark = await requireBenchmark(actor, projectId, benchmarkId);
  const references = await rememberReferences(benchmark.id, "never changed", () => readReferences(benchmark));
  const scoring = scoringOf(protocolOf(project).protocol);
  return {
    projectId,
    benchmark,
    scoring: { ...scoring, fields: scoring.fieldsFor?.(references) ?? scoring.fields },
    evaluations: await evaluationsOn(benchmark),
    references,
    giveWay: takingTurns(),
  };
}

import { db } from "@/lib/platform/database/client";
import type { Diagnosis } from "@/lib/platform/database/generated/client";
import { SUPPORT_VERDICTS, type SupportVerdict } from "@/lib/protocols/diagnostic-verdicts";
import { type Scoring, scoringOf } from "@/lib/protocols/scoring";
import { type Estimate, estimateInTurns } from "@/lib/stats/bootstrap";
import { groupBy } from "@/lib/stats/groups";
import { type Statistic, sum, sumByCluster } from "@/lib/stats/statistic";
import { type Actor, authorize } from "@/lib/team/access";
import { takingTurns } from "../agreement/give-way";
import { requireBenchmark } from "../evaluation/benchmarks";
import { evaluationsOn } from "../evaluation/results";
import { remembering } from "../leaderboard/remembering";
import { protocolOf } from "../projects";
import { diagnosesOn, type DiagnosisView, viewOfDiagnosis } from "./diagnosis";

export interface SupportFigures {
  counts: Record<SupportVerdict, number>;
  /** The share of all statements that are fabricated. */
  rate: Estimate;
}

interface Figures {
  overall: SupportFigures;
  fields: (SupportFigures & { key: string; label: string })[];
}

export interface UnsupportedResult extends DiagnosisView, Figures {
  evaluationName: string;
}

export interface UnsupportedReport {
  /** Those whose answers can be checked. */
  evaluations: { id: string; name: string }[];
  results: UnsupportedResult[];
}

interface Count {
  clipKey: string;
  verdict: string;
  _count: number;
}

const rememberFigures = remembering<Figures>(100);

async function figuresOf(counts: readonly Count[]): Promise<SupportFigures> {
  const fabricated: Statistic = {
    clusters: sumByCluster([...groupBy(counts, ({ clipKey }) => clipKey).values()], (count, add) => {
      add(0, count._count);
      if (count.verdict === "fabricated") add(1, count._count);
    }),
    of: ([all = 0, some = 0]) => (all === 0 ? "no_data" : some / all),
  };
  const totals = SUPPORT_VERDICTS.map((verdict) => [
    verdict,
    sum(counts.filter((count) => count.verdict === verdict).map(({ _count }) => _count)),
  ]);
  return {
    counts: Object.fromEntries(totals) as SupportFigures["counts"],
    rate: await estimateInTurns(fabricated, takingTurns()),
  };
}

async function count({ id: diagnosisId }: Diagnosis, scoring: Scoring): Promise<Figures> {
  const counts = await db().statement.groupBy({
    by: ["clipKey", "field", "verdict"],
    where: { diagnosisId },
    orderBy: { clipKey: "asc" },
    _count: true,
  });
  const fields: Figures["fields"] = [];
  for (const { key, label } of scoring.fields) {
    const own = counts.filter(({ field }) => field === key);
    if (own.length > 0) fields.push({ key, label, ...(await figuresOf(own)) });
  }
  return { overall: await figuresOf(counts), fields };
}

export async function getUnsupported(
  actor: Actor,
  projectId: string,
  benchmarkId: string,
): Promise<UnsupportedReport> {
  const { project } = await authorize(actor, projectId, "seeReports");
  const scoring = scoringOf(protocolOf(project).protocol);
  const evaluations = await evaluationsOn(await requireBenchmark(actor, projectId, benchmarkId));
  const results: UnsupportedResult[] = [];
  for (const diagnosis of await diagnosesOn(benchmarkId, "unsupported")) {
    const evaluation = evaluations.find(({ id }) => id === diagnosis.evaluationId);
    if (!evaluation) continue;
    const view = await viewOfDiagnosis(diagnosis);
    const judged = await db().statement.count({ where: { diagnosisId: diagnosis.id, position: 0 } });
    const figures = await rememberFigures(diagnosis.id, String(judged), () => count(diagnosis, scoring));
    results.push({ ...view, judged, evaluationName: evaluation.name, ...figures });
  }
  return { evaluations: evaluations.map(({ id, name }) => ({ id, name })), results };
}

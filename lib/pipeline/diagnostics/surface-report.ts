import { db } from "@/lib/platform/database/client";
import { type Arm, ARMS, type SurfaceVerdict } from "@/lib/protocols/diagnostic-verdicts";
import { type Estimate, estimateInTurns } from "@/lib/stats/bootstrap";
import { groupBy } from "@/lib/stats/groups";
import { mean } from "@/lib/stats/mean";
import type { Actor } from "@/lib/team/access";
import { takingTurns } from "../agreement/give-way";
import { requireBenchmark } from "../evaluation/benchmarks";
import { remembering } from "../leaderboard/remembering";
import { diagnosesOn, type DiagnosisView, viewOfDiagnosis } from "./diagnosis";

export interface ArmFigures {
  arm: Arm;
  shares: Record<SurfaceVerdict, Estimate>;
  /** Its share of `correct` less the plain arm's, on the same chains. Null for that arm. */
  gain: Estimate | null;
}

export interface ChainFigures {
  chains: number;
  arms: ArmFigures[];
}

interface Figures {
  masked: ChainFigures;
  control: ChainFigures;
}

export type SurfaceResult = DiagnosisView & Figures;

interface Reading {
  clipKey: string;
  lineId: string;
  arm: string;
  verdict: string;
}

const rememberFigures = remembering<Figures>(100);

async function figuresOf(readings: readonly Reading[]): Promise<ChainFigures> {
  const giveWay = takingTurns();
  const clips = [...groupBy(readings, ({ clipKey }) => clipKey).values()];
  const chainsByClip = clips.map((own) => [...groupBy(own, ({ lineId }) => lineId).values()]);
  const meanOf = (valueOf: (chain: Reading[]) => number): Promise<Estimate> =>
    estimateInTurns(mean(chainsByClip.map((chains) => chains.map(valueOf))), giveWay);
  const has = (chain: Reading[], arm: Arm, verdict: SurfaceVerdict): number =>
    Number(chain.some((reading) => reading.arm === arm && reading.verdict === verdict));

  const arms: ArmFigures[] = [];
  for (const arm of ARMS) {
    const share = (verdict: SurfaceVerdict): Promise<Estimate> => meanOf((chain) => has(chain, arm, verdict));
    const gain = (chain: Reading[]): number => has(chain, arm, "correct") - has(chain, "plain", "correct");
    arms.push({
      arm,
      shares: {
        correct: await share("correct"),
        display: await share("display"),
        other: await share("other"),
      },
      gain: arm === "plain" ? null : await meanOf(gain),
    });
  }
  return { chains: chainsByClip.flat().length, arms };
}

async function count(diagnosisId: string): Promise<Figures> {
  const readings = await db().surfaceReading.findMany({
    where: { diagnosisId },
    orderBy: { clipKey: "asc" },
    select: { clipKey: true, lineId: true, arm: true, verdict: true, isControl: true },
  });
  return {
    masked: await figuresOf(readings.filter(({ isControl }) => !isControl)),
    control: await figuresOf(readings.filter(({ isControl }) => isControl)),
  };
}

export async function getSurface(
  actor: Actor,
  projectId: string,
  benchmarkId: string,
): Promise<SurfaceResult[]> {
  await requireBenchmark(actor, projectId, benchmarkId);
  const results: SurfaceResult[] = [];
  for (const diagnosis of await diagnosesOn(benchmarkId, "surface")) {
    const view = await viewOfDiagnosis(diagnosis);
    const judged = await db().surfaceReading.count({ where: { diagnosisId: view.id, arm: "plain" } });
    results.push({
      ...view,
      judged,
      ...(await rememberFigures(view.id, String(judged), () => count(view.id))),
    });
  }
  return results;
}

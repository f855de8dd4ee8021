import { db } from "@/lib/platform/database/client";
import { type Estimate, estimateInTurns } from "@/lib/stats/bootstrap";
import { type Pair, weightedKappa } from "@/lib/stats/cohen-kappa";
import { spearman } from "@/lib/stats/correlation";
import { groupBy } from "@/lib/stats/groups";
import { pairsOf } from "@/lib/stats/pairs";
import type { Actor } from "@/lib/team/access";
import { takingTurns } from "../agreement/give-way";
import { requireBenchmark } from "../evaluation/benchmarks";
import type { JudgeChoice } from "../leaderboard/judges";
import { judgesOn } from "./calibrations";
import { TOP_RATING } from "./rating";

export interface Concordance {
  /** The pairs of ratings that it rests on. */
  n: number;
  spearman: Estimate;
  kappa: Estimate;
}

export interface CalibrationView {
  id: string;
  judgeName: string;
  seed: string;
  isOpen: boolean;
  texts: number;
  /** The texts that someone has rated, and how many people did. */
  rated: number;
  people: number;
  /** Each person's rating beside the judge's. */
  withJudge: Concordance;
  /** Each two people's ratings of one text: what a judge can be expected to reach. */
  betweenPeople: Concordance;
  /** `table[a person's rating][the judge's]`. */
  table: number[][];
}

export interface CalibrationReport {
  judges: JudgeChoice[];
  calibrations: CalibrationView[];
}

interface RatedText {
  clipKey: string;
  adequacy: number;
  ratings: { userId: string; rating: number }[];
}

const STEPS = Array.from({ length: TOP_RATING + 1 }, (_, step) => step);

function withJudge({ adequacy, ratings }: RatedText): Pair<number>[] {
  return ratings.map(({ rating }) => [rating, TOP_RATING * adequacy]);
}

function betweenPeople({ ratings }: RatedText): Pair<number>[] {
  return pairsOf(ratings.map(({ rating }) => rating));
}

/** The judge's mean can lie between two steps. κ needs steps; ranks do not. */
function inSteps(pairs: readonly Pair<number>[]): Pair<number>[] {
  return pairs.map(([first, second]) => [first, Math.round(second)]);
}

async function concordanceOf(
  texts: readonly RatedText[],
  pairsIn: (text: RatedText) => Pair<number>[],
): Promise<Concordance> {
  const giveWay = takingTurns();
  const clips = [...groupBy(texts, ({ clipKey }) => clipKey).values()].map((own) => own.flatMap(pairsIn));
  return {
    n: clips.flat().length,
    spearman: await estimateInTurns(spearman(clips), giveWay),
    kappa: await estimateInTurns(weightedKappa(clips.map(inSteps), "quadratic"), giveWay),
  };
}

/** The oldest first. */
export async function getCalibrations(
  actor: Actor,
  projectId: string,
  benchmarkId: string,
): Promise<CalibrationReport> {
  const benchmark = await requireBenchmark(actor, projectId, benchmarkId);
  const rows = await db().calibration.findMany({ where: { projectId, benchmarkId }, orderBy: { id: "asc" } });
  const calibrations: CalibrationView[] = [];
  for (const { id, judgeName, seed, closedAt } of rows) {
    const texts = await db().calibrationText.findMany({
      where: { calibrationId: id },
      orderBy: { position: "asc" },
      select: { clipKey: true, adequacy: true, ratings: { orderBy: { userId: "asc" } } },
    });
    const pairs = inSteps(texts.flatMap(withJudge));
    calibrations.push({
      id,
      judgeName,
      seed,
      isOpen: closedAt === null,
      texts: texts.length,
      rated: texts.filter(({ ratings }) => ratings.length > 0).length,
      people: new Set(texts.flatMap(({ ratings }) => ratings.map(({ userId }) => userId))).size,
      withJudge: await concordanceOf(texts, withJudge),
      betweenPeople: await concordanceOf(texts, betweenPeople),
      table: STEPS.map((row) =>
        STEPS.map((column) => pairs.filter(([a, b]) => a === row && b === column).length),
      ),
    });
  }
  return { judges: await judgesOn(benchmark), calibrations };
}

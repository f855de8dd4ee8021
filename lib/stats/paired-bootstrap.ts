import { type Interval, percentileInterval, resamplerOf } from "./bootstrap";
import { holm } from "./holm";
import type { Random } from "./random";
import { numbered, type Sums, totalsOf } from "./statistic";

export const SCORE_RESAMPLES = 10_000;

/** Sums that are equal on paper differ by this little. */
const ROUNDING = 1e-9;

/** With fewer, all can favour one of two equal systems more often than 1 time in 20, and every resample with them. */
const CLUSTERS_FOR_A_TEST = 6;

/** Several systems' scores on the same questions. */
export interface ScoreTable {
  /** All clusters, in a fixed order, even those with no question here: the same list gives the same resamples. */
  clusters: readonly string[];
  questions: readonly { cluster: string; group: string }[];
  /** For each system, a score for each question. */
  scores: readonly ArrayLike<number>[];
}

export interface Figure {
  value: number;
  /** The middle 95% of the resamples. Null with one cluster, or where most resamples lack a group. */
  interval: Interval | null;
}

export interface SystemFigures {
  /** The mean of the groups' means. */
  total: Figure;
  groups: Record<string, Figure>;
}

/** The first system's total less the second's. The p-values are two-sided, and null with too few clusters. */
export interface Comparison extends Figure {
  systems: [number, number];
  p: number | null;
  /** After Holm's correction over all the table's comparisons. */
  pHolm: number | null;
}

interface Options {
  resamples?: number;
  seed?: string | number | Random;
  /** Awaited after every short piece of work, so that a server can do other things. */
  giveWay?: () => Promise<void> | undefined;
}

/** For each group in turn: the number of questions, then each system's sum. */
async function sumsByCluster(table: ScoreTable, groups: string[], { giveWay }: Options): Promise<Sums[]> {
  const sums = new Map(table.clusters.map((cluster) => [cluster, new Map<number, number>()]));
  for (const [question, { cluster, group }] of table.questions.entries()) {
    const own = sums.get(cluster);
    if (!own) throw new Error(`The cluster "${cluster}" is not listed.`);
    const start = groups.indexOf(group) * (table.scores.length + 1);
    for (const [offset, amount] of [1, ...table.scores.map((scores) => scores[question] ?? NaN)].entries()) {
      own.set(start + offset, (own.get(start + offset) ?? 0) + amount);
    }
    await giveWay?.();
  }
  return [...sums.values()];
}

/** A figure on the sample itself at 0, then on each resample; NaN where a resample has no question of a group. */
type Series = Float64Array;

async function resampleMeans(
  table: ScoreTable,
  groups: string[],
  options: Options,
): Promise<{ total: Series; groups: Series[] }[]> {
  const { seed, giveWay } = options;
  const sums = await sumsByCluster(table, groups, options);
  const resamples = options.resamples ?? SCORE_RESAMPLES;
  const series = (): Series => new Float64Array(resamples + 1);
  const systems = table.scores.map(() => ({ total: series(), groups: groups.map(series) }));
  const resample = resamplerOf(sums, seed);

  for (let n = 0; n <= resamples; n++) {
    const totals = n === 0 ? totalsOf(sums) : resample();
    systems.forEach((system, at) => {
      let sum = 0;
      system.groups.forEach((means, group) => {
        const start = group * (systems.length + 1);
        sum += means[n] = (totals[start + 1 + at] ?? 0) / (totals[start] ?? 0);
      });
      system.total[n] = sum / groups.length;
    });
    await giveWay?.();
  }
  return systems;
}

/** Twice the smaller share of resamples at or beyond zero. One is added to each count, so that it is never 0. */
function pValueOf(differences: Float64Array): number {
  let [all, atMost, atLeast] = [1, 1, 1];
  for (const difference of differences) {
    if (!Number.isNaN(difference)) all++;
    if (difference <= ROUNDING) atMost++;
    if (difference >= -ROUNDING) atLeast++;
  }
  return Math.min(1, (2 * Math.min(atMost, atLeast)) / all);
}

/** Resamples clusters, the same ones for every system and group, and compares every two systems on them. */
export async function pairedBootstrap(
  table: ScoreTable,
  options: Options = {},
): Promise<{ systems: SystemFigures[]; comparisons: Comparison[] }> {
  const groups = numbered(table.questions.map(({ group }) => group)).distinct;
  const means = await resampleMeans(table, groups, options);

  /** One cluster is the same in every resample, which is no sign of certainty. */
  async function figureOf(series: Series, group?: string): Promise<Figure> {
    await options.giveWay?.();
    const own = table.questions.filter((question) => group === undefined || question.group === group);
    const varies = own.some(({ cluster }) => cluster !== own[0]?.cluster);
    return { value: series[0] ?? NaN, interval: varies ? percentileInterval(series.subarray(1)) : null };
  }

  const canTest = new Set(table.questions.map(({ cluster }) => cluster)).size >= CLUSTERS_FOR_A_TEST;
  const systems: SystemFigures[] = [];
  const comparisons: Comparison[] = [];
  for (const [first, { total, groups: ofGroups }] of means.entries()) {
    const figures: SystemFigures = { total: await figureOf(total), groups: {} };
    for (const [at, series] of ofGroups.entries()) {
      figures.groups[groups[at] ?? ""] = await figureOf(series, groups[at]);
    }
    systems.push(figures);

    for (const [second, other] of means.entries()) {
      if (second <= first) continue;
      const differences = total.map((value, n) => value - (other.total[n] ?? NaN));
      const figure = await figureOf(differences);
      const p = canTest && figure.interval ? pValueOf(differences.subarray(1)) : null;
      comparisons.push({ systems: [first, second], ...figure, p, pHolm: null });
    }
  }

  const tested = comparisons.filter(({ p }) => p !== null);
  const adjusted = holm(tested.map(({ p }) => p ?? 1));
  tested.forEach((comparison, at) => (comparison.pHolm = adjusted[at] ?? null));
  return { systems, comparisons };
}

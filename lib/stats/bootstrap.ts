import { type Random, seededRandom } from "./random";
import { type Statistic, type Sums, totalsOf, type Undefined } from "./statistic";

export type Interval = [low: number, high: number];

export interface Estimate {
  value: number | null;
  /** The middle 95% of the resampled values. Null with one cluster, or where most resamples have no value. */
  interval: Interval | null;
  /** Why the value is null. */
  reason: Undefined | null;
}

export interface Resampling {
  resamples?: number;
  seed?: string | number;
}

export const RESAMPLES = 2000;

/** A cluster's sums as two typed arrays, which are several times quicker to go through than a Map. */
function packed(sums: Sums): { positions: Uint32Array; amounts: Float64Array } {
  return { positions: Uint32Array.from(sums.keys()), amounts: Float64Array.from(sums.values()) };
}

/** Returns a function that draws as many clusters as there are, with replacement, and adds up their sums. */
export function resamplerOf(
  clusters: readonly Sums[],
  seed: string | number | Random = 0,
): () => Float64Array {
  const random = typeof seed === "function" ? seed : seededRandom(seed);
  const entries = clusters.map(packed);
  const width = totalsOf(clusters).length;
  return () => {
    const timesDrawn = new Uint32Array(clusters.length);
    for (let draw = 0; draw < clusters.length; draw++) {
      const drawn = Math.floor(random() * clusters.length);
      timesDrawn[drawn] = (timesDrawn[drawn] ?? 0) + 1;
    }
    const totals = new Float64Array(width);
    entries.forEach(({ positions, amounts }, cluster) => {
      const times = timesDrawn[cluster] ?? 0;
      if (times === 0) return;
      for (let entry = 0; entry < amounts.length; entry++) {
        const position = positions[entry] ?? 0;
        totals[position] = (totals[position] ?? 0) + times * (amounts[entry] ?? 0);
      }
    });
    return totals;
  };
}

function quantile(sorted: Float64Array, share: number): number {
  const place = share * (sorted.length - 1);
  const below = sorted[Math.floor(place)] ?? NaN;
  const above = sorted[Math.ceil(place)] ?? NaN;
  return below + (above - below) * (place % 1);
}

/** The middle 95% of resampled values, of which NaN is a resample without one. Null where most are. */
export function percentileInterval(resampled: Float64Array): Interval | null {
  const sorted = resampled.filter((value) => !Number.isNaN(value)).sort();
  if (sorted.length === 0 || sorted.length < resampled.length / 2) return null;
  return [quantile(sorted, 0.025), quantile(sorted, 0.975)];
}

/** Pauses after each resample, so that its caller decides when other work gets a turn. */
function* estimating(
  statistic: Statistic,
  { resamples = RESAMPLES, seed }: Resampling,
): Generator<void, Estimate> {
  const value = statistic.of(totalsOf(statistic.clusters));
  if (typeof value !== "number") return { value: null, interval: null, reason: value };
  if (statistic.clusters.length < 2 || resamples === 0) return { value, interval: null, reason: null };

  const resample = resamplerOf(statistic.clusters, seed);
  const values = new Float64Array(resamples);
  for (let n = 0; n < resamples; n++) {
    const resampled = statistic.of(resample());
    values[n] = typeof resampled === "number" ? resampled : NaN;
    yield;
  }
  return { value, interval: percentileInterval(values), reason: null };
}

/** The value with its percentile interval (Efron 1979). One seed draws the same clusters for every statistic. */
export function estimate(statistic: Statistic, resampling: Resampling = {}): Estimate {
  const steps = estimating(statistic, resampling);
  for (;;) {
    const step = steps.next();
    if (step.done) return step.value;
  }
}

/** As `estimate`, for a server: `giveWay` is awaited after every resample. */
export async function estimateInTurns(
  statistic: Statistic,
  giveWay: () => Promise<void> | undefined,
  resampling: Resampling = {},
): Promise<Estimate> {
  const steps = estimating(statistic, resampling);
  for (;;) {
    const step = steps.next();
    await giveWay();
    if (step.done) return step.value;
  }
}

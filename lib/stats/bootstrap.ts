import { seededRandom } from "./random";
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

/** All clusters' entries end to end, which is several times quicker to go through than the clusters themselves. */
function flatten(
  clusters: readonly Sums[],
): Record<"owners" | "positions", Uint32Array> & { amounts: Float64Array } {
  const entries = clusters.flatMap((sums, owner) =>
    Array.from(sums.entries(), ([position, amount]) => ({ owner, position, amount })),
  );
  return {
    owners: Uint32Array.from(entries, (entry) => entry.owner),
    positions: Uint32Array.from(entries, (entry) => entry.position),
    amounts: Float64Array.from(entries, (entry) => entry.amount),
  };
}

/** Returns a function that draws as many clusters as there are, with replacement, and adds up their sums. */
export function resamplerOf(clusters: readonly Sums[], seed: string | number = 0): () => Float64Array {
  const random = seededRandom(seed);
  const { owners, positions, amounts } = flatten(clusters);
  const width = totalsOf(clusters).length;
  return () => {
    const timesDrawn = new Uint32Array(clusters.length);
    for (let draw = 0; draw < clusters.length; draw++) {
      const drawn = Math.floor(random() * clusters.length);
      timesDrawn[drawn] = (timesDrawn[drawn] ?? 0) + 1;
    }
    const totals = new Float64Array(width);
    for (let entry = 0; entry < amounts.length; entry++) {
      const position = positions[entry] ?? 0;
      totals[position] =
        (totals[position] ?? 0) + (timesDrawn[owners[entry] ?? 0] ?? 0) * (amounts[entry] ?? 0);
    }
    return totals;
  };
}

function quantile(sorted: Float64Array, share: number): number {
  const place = share * (sorted.length - 1);
  const below = sorted[Math.floor(place)] ?? NaN;
  const above = sorted[Math.ceil(place)] ?? NaN;
  return below + (above - below) * (place % 1);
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
  const values: number[] = [];
  for (let n = 0; n < resamples; n++) {
    const resampled = statistic.of(resample());
    if (typeof resampled === "number") values.push(resampled);
    yield;
  }
  if (values.length < resamples / 2) return { value, interval: null, reason: null };
  const sorted = Float64Array.from(values).sort();
  return { value, interval: [quantile(sorted, 0.025), quantile(sorted, 0.975)], reason: null };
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

import { percentileInterval, resamplerOf, RESAMPLES } from "@/lib/stats/bootstrap";
import { groupBy } from "@/lib/stats/groups";
import { sum } from "@/lib/stats/statistic";
import type { Values } from "../field";
import type { ReportRequest } from "../study";
import { INTENSITY, YES } from "./fields";
import type { ChannelFigures, Figure, Figures, Measure } from "./measures";
import { countedChannels, isMatch, type RatedVideo } from "./rating";
import { type Channel, CHANNELS, SOUND } from "./vocabulary";

/*
 * Every figure is a weighted mean. A video weighs 1, which its raters share equally, so a video with three raters
 * counts no more than a video with one, and no tie has to be broken.
 */

/** One video's part in a figure, or one pair's. `total` is at most `weight`. */
interface Part {
  weight: number;
  total: number;
}

/** The parts that one pair's videos have in a figure. */
type Counter = (pair: readonly RatedVideo[]) => Part[];

type GiveWay = ReportRequest["giveWay"];

function meanOverRaters({ ratings }: RatedVideo, score: (values: Values) => number | boolean): number {
  return sum(ratings.map((values) => Number(score(values)))) / ratings.length;
}

function readAsRequested(video: RatedVideo): number {
  return meanOverRaters(
    video,
    (values) => isMatch(values) && values[INTENSITY] === video.prompt.target_intensity,
  );
}

/** Of the channels that `choose` takes from those that count, the share that support a matching video. */
function support(choose: (counted: Channel[], video: RatedVideo) => Channel[]): Counter {
  return (pair) =>
    pair.flatMap((video) => {
      const channels = choose(countedChannels(video.prompt, video.hasAudio), video);
      const weight = meanOverRaters(video, isMatch);
      if (channels.length === 0 || weight === 0) return [];
      const share = (values: Values): number =>
        channels.filter((channel) => values[channel] === YES).length / channels.length;
      return [{ weight, total: meanOverRaters(video, (values) => isMatch(values) && share(values)) }];
    });
}

const MEASURE_COUNTERS: Record<Measure, Counter> = {
  emotion: (pair) => pair.map((video) => ({ weight: 1, total: meanOverRaters(video, isMatch) })),
  e_i: (pair) => pair.map((video) => ({ weight: 1, total: readAsRequested(video) })),
  visual_9d: support((counted) => counted.filter((channel) => channel !== SOUND)),
  full_10d: support((counted, { hasAudio }) => (hasAudio ? counted : [])),
  paired: ([one, other]) =>
    one && other ? [{ weight: 1, total: readAsRequested(one) * readAsRequested(other) }] : [],
};

const CHANNEL_COUNTERS = Object.fromEntries(
  CHANNELS.map((channel) => [channel, support((counted) => counted.filter((each) => each === channel))]),
) as Record<Channel, Counter>;

/** In a fixed order, so that a file's order does not move the intervals. */
function pairsIn(videos: readonly RatedVideo[]): RatedVideo[][] {
  const byPair = groupBy(videos, ({ prompt }) => prompt.pair_id);
  return [...byPair.keys()].sort().map((id) => byPair.get(id) ?? []);
}

function sumsOf(parts: readonly Part[]): [weight: number, total: number] {
  return [sum(parts.map(({ weight }) => weight)), sum(parts.map(({ total }) => total))];
}

function valueOf(parts: readonly Part[]): number | null {
  const [weight, total] = sumsOf(parts);
  return parts.length > 0 ? (100 * total) / weight : null;
}

/** Sums hold each figure's weight, then its total. NaN where nothing counts. */
function percentAt(sums: Float64Array, figure: number): number {
  return (100 * (sums[2 * figure + 1] ?? 0)) / (sums[2 * figure] ?? 0);
}

/** A pair's two videos share a scene, so pairs are what is resampled. One draw serves all the figures. */
async function figuresOf<Key extends string>(
  counters: Record<Key, Counter>,
  videos: readonly RatedVideo[],
  giveWay?: GiveWay,
): Promise<Record<Key, Figure>> {
  const pairs = pairsIn(videos);
  const counted = Object.entries<Counter>(counters).map(([key, count]) => ({
    key,
    parts: pairs.map(count),
    resampled: new Float64Array(RESAMPLES),
  }));
  const resample = resamplerOf(
    pairs.map((_, pair) => counted.flatMap(({ parts }) => sumsOf(parts[pair] ?? []))),
  );
  for (let draw = 0; draw < RESAMPLES && pairs.length > 1; draw++) {
    const sums = resample();
    counted.forEach(({ resampled }, figure) => (resampled[draw] = percentAt(sums, figure)));
    const pause = giveWay?.();
    if (pause) await pause;
  }

  const figures = counted.map(({ key, parts, resampled }): [string, Figure] => {
    const canVary = parts.filter((own) => own.length > 0).length > 1;
    const interval = canVary ? percentileInterval(resampled) : null;
    return [key, { value: valueOf(parts.flat()), interval, n: parts.flat().length }];
  });
  return Object.fromEntries(figures) as Record<Key, Figure>;
}

/** The measures' values alone, which is quick. */
export function pointValues(videos: readonly RatedVideo[]): Record<Measure, number | null> {
  const pairs = pairsIn(videos);
  const values = Object.entries(MEASURE_COUNTERS).map(([key, count]) => [key, valueOf(pairs.flatMap(count))]);
  return Object.fromEntries(values) as Record<Measure, number | null>;
}

/** Of one generator's videos, or some of them. */
export function measure(videos: readonly RatedVideo[], giveWay?: GiveWay): Promise<Figures> {
  return figuresOf(MEASURE_COUNTERS, videos, giveWay);
}

/** For each channel: of the matching videos in which it counts, the share that it supports. */
export function measureChannels(videos: readonly RatedVideo[], giveWay?: GiveWay): Promise<ChannelFigures> {
  return figuresOf(CHANNEL_COUNTERS, videos, giveWay);
}

/** By Emotion, then by E+I. */
export function bestFirst(a: { overall: Figures }, b: { overall: Figures }): number {
  const lead = (key: Measure): number => (b.overall[key].value ?? -1) - (a.overall[key].value ?? -1);
  return lead("emotion") || lead("e_i");
}

import { mean } from "@/lib/stats/mean";
import { type Clustered, type Statistic, sum, sumByCluster } from "@/lib/stats/statistic";
import { asList, asText } from "@/lib/protocols/value";
import { DIMENSIONS, GROUPS, groupsKey, LEVEL_SCALE, levelKey, RATING_SCALE, RATINGS } from "../vocabulary";
import type { Scale, Valence } from "../vocabulary";
import { type Comparison, pointOf } from "./comparison";
import { f1Of, textOverlap } from "./text-overlap";

/* Comparisons come narrative by narrative, which is how they are resampled. What the author left out is not scored. */

type Comparisons = Clustered<Comparison>;
type Measures<Name extends string> = Record<Name, Statistic>;

const MISSING_RATING = (RATING_SCALE.min + RATING_SCALE.max) / 2;

function meanOf<T>(clusters: Clustered<T>, value: (observation: T) => number): Statistic {
  return mean(clusters.map((cluster) => cluster.map(value)));
}

function scaleMeasures(
  comparisons: Comparisons,
  keys: readonly string[],
  { min, max, missing }: Scale & { missing: number },
): Measures<"rmse" | "accuracy"> {
  const errorsOf = ({ author, answer }: Comparison): number[] =>
    keys.flatMap((key) => {
      const wanted = pointOf(author, key);
      return wanted === undefined ? [] : [((pointOf(answer, key) ?? missing) - wanted) / (max - min)];
    });
  const errors = comparisons.map((cluster) => cluster.flatMap(errorsOf));
  const squared = meanOf(errors, (error) => error ** 2);
  const root: Statistic["of"] = (totals) => {
    const value = squared.of(totals);
    return typeof value === "number" ? Math.sqrt(value) : value;
  };
  return { rmse: { ...squared, of: root }, accuracy: meanOf(errors, (error) => Number(error === 0)) };
}

/** Of all 22, unless `keys` names some. */
export function ratingMeasures(
  comparisons: Comparisons,
  keys: readonly string[] = RATINGS.map(({ key }) => key),
): Measures<"rmse" | "accuracy"> {
  return scaleMeasures(comparisons, keys, { ...RATING_SCALE, missing: MISSING_RATING });
}

export function levelMeasures(comparisons: Comparisons, valence: Valence): Measures<"rmse" | "accuracy"> {
  return scaleMeasures(comparisons, [levelKey(valence)], { ...LEVEL_SCALE, missing: LEVEL_SCALE.min });
}

export function groupMeasures(
  comparisons: Comparisons,
  valence: Valence,
): Measures<"accuracy" | "example_f1" | "micro_f1" | "macro_f1"> {
  const groups: readonly string[] = GROUPS[valence];
  /** For each group, how many of the two chose it. */
  const votesOf = ({ author, answer }: Comparison): number[] => {
    const lists = [author, answer].map((values) => asList(values[groupsKey(valence)]));
    return groups.map((group) => lists.filter((list) => list.includes(group)).length);
  };
  const votes = comparisons.map((cluster) => cluster.map(votesOf));
  const sharedIn = (chosen: number[]): number => chosen.filter((count) => count === 2).length;

  // Two sums for each group: how often both chose it, and how often it was chosen.
  const clusters = sumByCluster(votes, (chosen, add) => {
    chosen.forEach((count, group) => {
      add(group, Number(count === 2));
      add(groups.length + group, count);
    });
  });
  const byGroup = (figure: (shared: Float64Array, chosen: Float64Array) => number): Statistic => ({
    clusters,
    of: (totals) =>
      totals.length === 0
        ? "no_data"
        : figure(totals.subarray(0, groups.length), totals.subarray(groups.length)),
  });

  return {
    accuracy: meanOf(votes, (chosen) => Number(!chosen.includes(1))),
    example_f1: meanOf(votes, (chosen) => (sum(chosen) === 0 ? 1 : f1Of(sharedIn(chosen), sum(chosen)))),
    micro_f1: byGroup((shared, chosen) => f1Of(sum(shared), sum(chosen))),
    macro_f1: byGroup(
      (shared, chosen) => sum(shared.map((count, group) => f1Of(count, chosen[group] ?? 0))) / groups.length,
    ),
  };
}

/** Of all five, unless `dimensions` names some. */
export function reasoningMeasures(
  comparisons: Comparisons,
  dimensions: readonly string[] = DIMENSIONS,
): Measures<"bleu" | "rouge_1" | "rouge_2" | "rouge_l"> {
  const overlaps = comparisons.map((cluster) =>
    cluster.flatMap(({ author, answer }) =>
      dimensions.flatMap((key) => {
        const wanted = asText(author[key]);
        return wanted?.trim() ? [textOverlap(wanted, asText(answer[key]) ?? "")] : [];
      }),
    ),
  );
  return {
    bleu: meanOf(overlaps, ({ bleu }) => bleu),
    rouge_1: meanOf(overlaps, ({ rouge1 }) => rouge1),
    rouge_2: meanOf(overlaps, ({ rouge2 }) => rouge2),
    rouge_l: meanOf(overlaps, ({ rougeL }) => rougeL),
  };
}

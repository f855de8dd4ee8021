import type { Field } from "@/lib/protocols/field";
import { isProse } from "@/lib/protocols/prose";
import { estimateInTurns, type Interval } from "@/lib/stats/bootstrap";
import { sumByCluster, totalsOf } from "@/lib/stats/statistic";
import { mapInTurns, takingTurns } from "../agreement/give-way";
import { groupBy } from "@/lib/stats/groups";
import { wordOverlap } from "../agreement/overlap";
import { matchesDraft, valueIn } from "./likeness";
import type { Answer, Work } from "./work";

/** Resampling a handful of clips gives an interval that is far too narrow. */
export const FEWEST_CLIPS = 5;

export interface Closeness {
  /** From 0 to 1. Null with no answers. */
  mean: number | null;
  answers: number;
  clips: number;
}

/** How much closer to the draft people come when they can see it. */
export interface Pull {
  assisted: Closeness;
  blind: Closeness;
  difference: number | null;
  interval: Interval | null;
}

/** From 0 to 1; undefined leaves the answer out. */
type Score = (answer: Answer) => number | undefined;

/** Where each group's sums lie among a clip's. */
const POSITIONS = { assisted: { score: 0, count: 1 }, blind: { score: 2, count: 3 } };
type Group = keyof typeof POSITIONS;

function meanOf(totals: Float64Array, group: Group): number | null {
  const count = totals[POSITIONS[group].count] ?? 0;
  return count === 0 ? null : (totals[POSITIONS[group].score] ?? 0) / count;
}

function differenceOf(totals: Float64Array): number | "no_data" {
  const [assisted, blind] = [meanOf(totals, "assisted"), meanOf(totals, "blind")];
  return assisted === null || blind === null ? "no_data" : assisted - blind;
}

async function pullOf(works: readonly Work[], scoreOf: Score): Promise<Pull> {
  const giveWay = takingTurns();
  const scored = await mapInTurns(works, giveWay, ({ itemId, blind, answers }) => {
    const scores = answers.map(scoreOf).filter((score) => score !== undefined);
    return { itemId, scores, positions: POSITIONS[blind ? "blind" : "assisted"] };
  });
  const byClip = [...groupBy(scored, ({ itemId }) => itemId).values()];
  const clusters = sumByCluster(byClip, ({ scores, positions }, add) => {
    for (const score of scores) {
      add(positions.score, score);
      add(positions.count);
    }
  });
  const totals = totalsOf(clusters);
  const closeness = (group: Group): Closeness => ({
    mean: meanOf(totals, group),
    answers: totals[POSITIONS[group].count] ?? 0,
    clips: clusters.filter((sums) => (totalsOf([sums])[POSITIONS[group].count] ?? 0) > 0).length,
  });
  const [assisted, blind] = [closeness("assisted"), closeness("blind")];
  const isTooFew = Math.min(assisted.clips, blind.clips) < FEWEST_CLIPS;
  const resampling = isTooFew ? { resamples: 0 } : {};
  const { value, interval } = await estimateInTurns({ clusters, of: differenceOf }, giveWay, resampling);
  return { assisted, blind, difference: value, interval };
}

/** On keeping a drafted episode at all. */
export function pullOnKeeping(works: readonly Work[]): Promise<Pull> {
  return pullOf(works, ({ draft, isKept }) => (draft ? Number(isKept) : undefined));
}

/** Where the draft filled the field. Nobody writes the draft's very sentence blind, so text is scored by its words. */
export function pullOnField(field: Field, works: readonly Work[]): Promise<Pull> {
  return pullOf(works, (answer) => {
    const drafted = valueIn(answer.draft, field);
    if (!answer.isKept || drafted === undefined) return undefined;
    if (matchesDraft(field, answer)) return 1;
    const given = valueIn(answer.values, field);
    return isProse(field) && given !== undefined ? wordOverlap(drafted, given) : 0;
  });
}

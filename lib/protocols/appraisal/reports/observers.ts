import type { ReportRequest, StudyData, StudyRecord } from "@/lib/protocols/study";
import { asList } from "@/lib/protocols/value";
import { type Estimate, estimateInTurns } from "@/lib/stats/bootstrap";
import { mean } from "@/lib/stats/mean";
import { type NarrativeRecords, recordsByNarrative } from "../scoring/comparison";
import { GROUPS, groupsKey, LEVEL_SCALE, levelKey, pointsOf, RATING_SCALE, RATINGS } from "../vocabulary";
import { type Scale, type Valence } from "../vocabulary";
import type { Wording } from "../wording";
import { deviationOf, meanOf, pointsIn, shiftIn } from "./spread";

export interface Side {
  mean: number | null;
  /** How many chose each point of the scale, from its lowest. */
  counts: number[];
}

/** One rating or level. Means are over narratives, so that one with more observers weighs no more. */
export interface ScaleRow {
  key: string;
  authors: Side;
  observers: Side;
  /** The standard deviation among one narrative's observers, on average. */
  spread: number | null;
  /** The observers' mean less the author's point, on average. */
  shift: Estimate;
}

/** The share of each side that chose an emotion group. */
export interface GroupRow {
  id: string;
  authors: number | null;
  observers: number | null;
}

export interface DifferingNarrative {
  id?: string;
  key: string;
  opening: string;
  observers: number;
  /** Between the author's point and the observers' mean, on average over the ratings. */
  distance: number;
  /** The rating on which they are furthest apart. */
  widest: { key: string; shift: number };
}

export interface ObserversReport {
  wording: Wording;
  /** Where none has both an author's record and an observer's, the rows describe whatever records there are. */
  counts: { narratives: number; compared: number; authors: number; observers: number; modelLabelled: number };
  ratings: ScaleRow[];
  levels: Record<Valence, ScaleRow>;
  groups: Record<Valence, GroupRow[]>;
  differing: DifferingNarrative[];
}

type Narratives = readonly NarrativeRecords[];

const MOST_LISTED = 10;
const OPENING_LENGTH = 240;

const authorOf = ({ author }: NarrativeRecords): StudyRecord[] => (author ? [author] : []);
const observersOf = ({ observers }: NarrativeRecords): StudyRecord[] => observers;

function meanOfKnown(figures: readonly (number | null)[]): number | null {
  return meanOf(figures.filter((figure) => figure !== null));
}

function sideOf(points: readonly number[][], scale: Scale): Side {
  const all = points.flat();
  return {
    mean: meanOfKnown(points.map(meanOf)),
    counts: pointsOf(scale).map((point) => all.filter((chosen) => chosen === point).length),
  };
}

async function scaleRow(
  narratives: Narratives,
  key: string,
  scale: Scale,
  { giveWay }: ReportRequest,
): Promise<ScaleRow> {
  const observed = narratives.map(({ observers }) => pointsIn(observers, key));
  const shifts = narratives.map((narrative) => shiftIn(narrative, key)).filter((shift) => shift !== null);
  return {
    key,
    authors: sideOf(
      narratives.map((narrative) => pointsIn(authorOf(narrative), key)),
      scale,
    ),
    observers: sideOf(observed, scale),
    spread: meanOfKnown(observed.map(deviationOf)),
    shift: await estimateInTurns(mean(shifts.map((shift) => [shift])), giveWay),
  };
}

function groupRows(narratives: Narratives, valence: Valence): GroupRow[] {
  return GROUPS[valence].map((id) => {
    const chose = ({ values }: StudyRecord): number =>
      Number(asList(values[groupsKey(valence)]).includes(id));
    const shareOf = (side: typeof authorOf): number | null =>
      meanOfKnown(narratives.map((narrative) => meanOf(side(narrative).map(chose))));
    return { id, authors: shareOf(authorOf), observers: shareOf(observersOf) };
  });
}

function mostDiffering(
  { items }: StudyData,
  byKey: ReadonlyMap<string, NarrativeRecords>,
): DifferingNarrative[] {
  const all = items.flatMap(({ id, key, text }) => {
    const narrative = byKey.get(key) ?? { observers: [] };
    const shifts = RATINGS.flatMap((rating) => {
      const shift = shiftIn(narrative, rating.key);
      return shift === null ? [] : [{ key: rating.key, shift }];
    });
    const [widest] = shifts.toSorted((a, b) => Math.abs(b.shift) - Math.abs(a.shift));
    const distance = meanOf(shifts.map(({ shift }) => Math.abs(shift)));
    if (!widest || !distance) return [];
    const opening = (text ?? "").slice(0, OPENING_LENGTH).toWellFormed();
    return [{ id, key, opening, observers: narrative.observers.length, distance, widest }];
  });
  return all.sort((a, b) => b.distance - a.distance).slice(0, MOST_LISTED);
}

/** Authors against observers, over the narratives that have both. */
export async function observersReport(data: StudyData, request: ReportRequest): Promise<ObserversReport> {
  const byKey = recordsByNarrative(data.records);
  const compared = [...byKey.values()].filter(({ author, observers }) => author && observers.length > 0);
  const narratives = compared.length > 0 ? compared : [...byKey.values()];
  const [authors, observers] = [narratives.flatMap(authorOf), narratives.flatMap(observersOf)];

  const ratings: ScaleRow[] = [];
  for (const { key } of RATINGS) ratings.push(await scaleRow(narratives, key, RATING_SCALE, request));
  const level = (valence: Valence): Promise<ScaleRow> =>
    scaleRow(narratives, levelKey(valence), LEVEL_SCALE, request);
  return {
    wording: data.settings.wording ?? {},
    counts: {
      narratives: data.items.length,
      compared: compared.length,
      authors: authors.length,
      observers: observers.length,
      modelLabelled: [...authors, ...observers].filter(({ modelLabelled }) => modelLabelled).length,
    },
    ratings,
    levels: { positive: await level("positive"), negative: await level("negative") },
    groups: { positive: groupRows(narratives, "positive"), negative: groupRows(narratives, "negative") },
    differing: mostDiffering(data, byKey),
  };
}

import { titleOf } from "@/lib/protocols/appraisal/form";
import type { NarrativeReport } from "@/lib/protocols/appraisal/reports/narrative";
import type { ObserversReport, ScaleRow, Side } from "@/lib/protocols/appraisal/reports/observers";
import { deviationOf, meanOf, pointsIn, shiftIn } from "@/lib/protocols/appraisal/reports/spread";
import {
  groupsKey,
  LEVEL_SCALE,
  levelKey,
  pointsOf,
  RATING_SCALE,
  RATINGS,
} from "@/lib/protocols/appraisal/vocabulary";
import { type Scale, type Valence, VALENCES } from "@/lib/protocols/appraisal/vocabulary";
import {
  AGREEMENT,
  levelOptions,
  optionKey,
  type Wording,
  wordsFor,
} from "@/lib/protocols/appraisal/wording";
import { sum } from "@/lib/stats/statistic";
import type { Chart, ChartScale, ScaleMarks } from "../charts/chart";

/** The rows of a chart on one scale. */
interface Layout extends Pick<Chart, "title" | "labelHeading"> {
  scale: Scale & Pick<ChartScale, "ends">;
  rows: { key: string; label: string; heading?: string }[];
}

/** From this many points, a narrative's observers are marked as far from its author. */
const NOTABLE_SHIFT = 1.5;

export function signed(value: number, digits: number): string {
  const size = Math.abs(value).toFixed(digits);
  if (Number(size) === 0) return size;
  return `${value > 0 ? "+" : "−"}${size}`;
}

export function ratingLayout(wording: Wording): Layout {
  const end = (point: number): string => wordsFor(optionKey(AGREEMENT, point), wording);
  return {
    title: "Ratings",
    labelHeading: "Statement",
    scale: { ...RATING_SCALE, ends: [end(RATING_SCALE.min), end(RATING_SCALE.max)] },
    rows: RATINGS.map(({ key, dimension }, n) => ({
      key,
      label: wordsFor(key, wording),
      heading: RATINGS[n - 1]?.dimension === dimension ? undefined : titleOf(dimension),
    })),
  };
}

export const LEVEL_LAYOUT: Layout = {
  title: "Emotion levels",
  labelHeading: "Level",
  scale: { ...LEVEL_SCALE, ends: ["Lowest", "Highest"] },
  rows: VALENCES.map((valence) => ({ key: levelKey(valence), label: titleOf(valence) })),
};

/** One narrative's author against each of its observers. */
export function narrativeChart(report: NarrativeReport, { rows, scale, ...titles }: Layout): Chart {
  const authors = report.author ? [report.author] : [];
  const observed = rows.map(({ key }) => pointsIn(report.observers, key));
  const shifts = rows.map(({ key }) => shiftIn(report, key));
  const marks = rows.map(({ heading }, row): ScaleMarks => {
    const shift = shifts[row] ?? null;
    return {
      heading,
      counts: pointsOf(scale).map((point) => observed[row]?.filter((chosen) => chosen === point).length ?? 0),
      ...(shift !== null && { aside: signed(shift, 1), isNotable: Math.abs(shift) >= NOTABLE_SHIFT }),
    };
  });
  const hasShifts = shifts.some((shift) => shift !== null);
  return {
    ...titles,
    kind: "scale",
    note: hasShifts
      ? `Shift: the observers' mean less the author's point. Bold from ${NOTABLE_SHIFT}.`
      : undefined,
    labels: rows.map(({ label }) => label),
    series: [
      { name: "Author", values: rows.map(({ key }) => meanOf(pointsIn(authors, key))) },
      { name: "Observers' mean", values: observed.map(meanOf) },
      { name: "Standard deviation", values: observed.map(deviationOf) },
      { name: "Shift", values: shifts },
    ],
    scale: {
      ...scale,
      legend: ["Author", "Observers who chose the point"],
      asideHeading: hasShifts ? "Shift" : undefined,
      rows: marks,
    },
  };
}

function overallMarks({ observers, spread, shift: { value, interval } }: ScaleRow): ScaleMarks {
  const { mean } = observers;
  const bounds = interval ? ` [${interval.map((bound) => signed(bound, 2)).join(", ")}]` : "";
  return {
    range: mean === null || spread === null ? undefined : [mean - spread, mean + spread],
    aside: value === null ? undefined : `${signed(value, 2)}${bounds}`,
    isNotable: interval !== null && (interval[0] > 0 || interval[1] < 0),
  };
}

/** Authors against observers over all narratives. `figures` are in the order of the layout's rows. */
export function overallChart(figures: readonly ScaleRow[], { rows, scale, ...titles }: Layout): Chart {
  const series = (name: string, value: (row: ScaleRow) => number | null): Chart["series"][number] => ({
    name,
    values: figures.map(value),
  });
  const hasShifts = figures.some(({ shift }) => shift.value !== null);
  return {
    ...titles,
    kind: "scale",
    note: hasShifts ? "Shift: observers less authors. Bold where its 95% interval excludes zero." : undefined,
    labels: rows.map(({ label }) => label),
    series: [
      series("Authors", ({ authors }) => authors.mean),
      series("Observers", ({ observers }) => observers.mean),
      series("Spread", ({ spread }) => spread),
      series("Shift", ({ shift }) => shift.value),
      series("From", ({ shift }) => shift.interval?.[0] ?? null),
      series("To", ({ shift }) => shift.interval?.[1] ?? null),
    ],
    scale: {
      ...scale,
      legend: ["Authors' mean", "Observers' mean", "± the standard deviation within a narrative"],
      asideHeading: hasShifts ? "Shift" : undefined,
      rows: figures.map((figure, row) => ({ ...overallMarks(figure), heading: rows[row]?.heading })),
    },
  };
}

function sharesOf({ counts }: Side): (number | null)[] {
  const total = sum(counts);
  return counts.map((count) => (total === 0 ? null : count / total));
}

export function levelChart({ levels, wording }: ObserversReport, valence: Valence): Chart {
  return {
    kind: "bars",
    title: `${titleOf(valence)} level`,
    note: "The share of records at each level.",
    labelHeading: "Level",
    labels: levelOptions(valence, wording).map(({ id, label }) => `${id} ${label}`),
    unit: "share",
    series: [
      { name: "Authors", values: sharesOf(levels[valence].authors) },
      { name: "Observers", colour: "teal", values: sharesOf(levels[valence].observers) },
    ],
  };
}

export function groupChart({ groups, wording }: ObserversReport, valence: Valence): Chart {
  const rows = groups[valence].toSorted(
    (a, b) => (b.authors ?? 0) - (a.authors ?? 0) || (b.observers ?? 0) - (a.observers ?? 0),
  );
  return {
    kind: "bars",
    title: `${titleOf(valence)} emotions`,
    note: "The share who chose each group.",
    labelHeading: "Group",
    labels: rows.map(({ id }) => wordsFor(optionKey(groupsKey(valence), id), wording)),
    unit: "share",
    series: [
      { name: "Authors", values: rows.map(({ authors }) => authors) },
      { name: "Observers", colour: "teal", values: rows.map(({ observers }) => observers) },
    ],
  };
}

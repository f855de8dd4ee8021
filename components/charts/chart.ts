import type { Colour } from "./shapes";

export interface Series {
  name: string;
  /** Of its bars, where it has to match another chart's. */
  colour?: Colour;
  /** One for each of the chart's labels, none below zero where it is drawn. Null where there is no figure. */
  values: readonly (number | null)[];
  /** More on each value, such as its interval, for the tooltips of a heat map. */
  details?: readonly string[];
}

/** What one row of a scale shows beside its values. */
export interface ScaleMarks {
  /** Starts a section. */
  heading?: string;
  /** How many chose each point of the scale. They are drawn in place of the second series. */
  counts?: readonly number[];
  range?: readonly [low: number, high: number];
  /** A figure at the row's end, which is bold where it `isNotable`. */
  aside?: string;
  isNotable?: boolean;
}

export interface ChartScale {
  min: number;
  max: number;
  /** What its lowest and highest points mean. */
  ends: readonly [low: string, high: string];
  /** The names of the first series, the second, and any ranges. Further series are for the table alone. */
  legend: readonly string[];
  asideHeading?: string;
  /** One for each of the chart's labels. */
  rows: readonly ScaleMarks[];
}

/** Plain data, so that a server can send it. */
export interface Chart {
  /**
   * `bars` groups several series side by side. The labels of a `line` are dates, `2026-03-01`, in order.
   * `heat` has a row for each label and a column for each series, and its values are shares.
   */
  kind: "bars" | "stacked" | "line" | "scale" | "heat";
  title: string;
  /** What is counted, in a line under the title. */
  note?: string;
  /** Heads the labels' column in the table and the CSV. */
  labelHeading: string;
  labels: readonly string[];
  series: readonly Series[];
  /** Shares run from 0 to 1, and are shown as percentages. */
  unit?: "share";
  /** For the kind `scale`. */
  scale?: ChartScale;
}

export function formatValue({ unit }: Chart, value: number | null): string {
  if (value === null) return "–";
  return value.toLocaleString("en", {
    style: unit === "share" ? "percent" : "decimal",
    maximumFractionDigits: unit === "share" ? 1 : 2,
  });
}

/** The values at one label, a series each. */
export function valuesAt(chart: Chart, row: number): (number | null)[] {
  return chart.series.map(({ values }) => values[row] ?? null);
}

export function largest(values: readonly (number | null)[]): number {
  return values.reduce<number>((most, value) => Math.max(most, value ?? 0), 0);
}

/** The heading row, then a row for each label. */
export function tableOf(chart: Chart): (string | number | null)[][] {
  return [
    [chart.labelHeading, ...chart.series.map(({ name }) => name)],
    ...chart.labels.map((label, row) => [label, ...valuesAt(chart, row)]),
  ];
}

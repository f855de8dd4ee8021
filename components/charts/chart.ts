export interface Series {
  name: string;
  /** One for each of the chart's labels, none below zero. Null where there is no figure. */
  values: readonly (number | null)[];
}

/** Plain data, so that a server can send it. */
export interface Chart {
  /** `bars` groups several series side by side. The labels of a `line` are dates, `2026-03-01`, in order. */
  kind: "bars" | "stacked" | "line";
  title: string;
  /** What is counted, in a line under the title. */
  note?: string;
  /** Heads the labels' column in the table and the CSV. */
  labelHeading: string;
  labels: readonly string[];
  series: readonly Series[];
  /** Shares run from 0 to 1, and are shown as percentages. */
  unit?: "share";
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

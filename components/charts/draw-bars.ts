import { type Chart, formatValue, largest, valuesAt } from "./chart";
import { type Drawing, drawLegend, seriesColour, type Shape, shortened, textAt, textWidth } from "./shapes";

const BAR = 14;
const BETWEEN_BARS = 2;
const BETWEEN_ROWS = 8;

function sum(values: readonly (number | null)[]): number {
  return values.reduce<number>((total, value) => total + (value ?? 0), 0);
}

/** Bars lie on their side, so that labels of any length can be read, and each ends in its figure. */
export function drawBars(chart: Chart, width: number): Drawing {
  const isStacked = chart.kind === "stacked";
  const names = chart.series.map(({ name }) => name);
  const bar = (series: number, x: number, y: number, length: number, tooltip?: string): Shape => ({
    tag: "rect",
    colour: chart.series[series]?.colour ?? seriesColour(series),
    attributes: { x, y, width: length, height: BAR, rx: 2 },
    tooltip,
  });
  const legend = drawLegend(names, width, (index, x, y) => bar(index, x, y - BAR / 2, 18));
  const rows = chart.labels.map((label, row) => ({ label, values: valuesAt(chart, row) }));
  const ends = rows.flatMap(({ values }) => (isStacked ? [sum(values)] : values));

  const labelWidth = Math.min(largest(chart.labels.map(textWidth)), width * 0.4);
  const left = labelWidth + 10;
  const figureWidth = largest(ends.map((end) => textWidth(formatValue(chart, end)))) + 10;
  const scale = Math.max(0, width - left - figureWidth) / (largest(ends) || 1);
  const step = isStacked ? 0 : BAR + BETWEEN_BARS;
  const rowHeight = BAR + step * (names.length - 1);

  const shapes = rows.flatMap(({ label, values }, row) => {
    const top = legend.height + BETWEEN_ROWS / 2 + row * (rowHeight + BETWEEN_ROWS);
    const figure = (value: number | null, y: number): Shape =>
      textAt(formatValue(chart, value), left + (value ?? 0) * scale + 6, y + BAR / 2);
    const bars = values.flatMap((value, series) => {
      if (!value) return [];
      const x = left + (isStacked ? sum(values.slice(0, series)) * scale : 0);
      const tooltip = `${label}, ${names[series] ?? ""}: ${formatValue(chart, value)}`;
      // A hair short, which parts a stack's pieces for those who cannot tell their colours apart.
      return [bar(series, x, top + series * step, Math.max(1, value * scale - 1), tooltip)];
    });
    const name = textAt(shortened(label, labelWidth), labelWidth, top + rowHeight / 2, "end", "ink");
    const figures = isStacked
      ? [figure(sum(values), top)]
      : values.map((value, series) => figure(value, top + series * step));
    return [{ ...name, tooltip: label }, ...bars, ...figures];
  });

  const height = legend.height + rows.length * (rowHeight + BETWEEN_ROWS);
  const axis: Shape = {
    tag: "rect",
    colour: "line",
    attributes: { x: left - 1, y: legend.height, width: 1, height: height - legend.height },
  };
  return { height, shapes: [...legend.shapes, axis, ...shapes] };
}

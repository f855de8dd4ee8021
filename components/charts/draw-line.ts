import { type Chart, formatValue, largest } from "./chart";
import { type Drawing, drawLegend, seriesColour, type Shape, textAt, textWidth } from "./shapes";

const PLOT_HEIGHT = 170;
const MARGIN = 10;
const DATE_ROOM = 100;
const MOST_DOTS = 60;
/** So that lines differ by more than colour. */
const DASHES = ["none", "6 3", "2 3", "9 3 2 3"];

const dateFormat = new Intl.DateTimeFormat("en", { day: "numeric", month: "short", timeZone: "UTC" });

/** Round values from zero to the first at or above `most`. */
function ticksTo(most: number, wholeNumbers: boolean): number[] {
  const rough = Math.max((most || 1) / 4, wholeNumbers ? 1 : 0);
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 5].find((factor) => factor * power >= rough) ?? 10);
  return Array.from({ length: Math.ceil((most || 1) / step) + 1 }, (_, index) => index * step);
}

function stroke(series: number, d: string): Shape {
  const strokeDasharray = DASHES[series % DASHES.length] ?? "none";
  return {
    tag: "path",
    colour: seriesColour(series),
    attributes: { d, fill: "none", stroke: "currentColor", strokeWidth: 2, strokeDasharray },
  };
}

function drawDates(times: readonly number[], xOf: (time: number) => number, y: number): Shape[] {
  let free = -Infinity;
  return times.flatMap((time) => {
    if (xOf(time) < free) return [];
    free = xOf(time) + DATE_ROOM;
    return [textAt(dateFormat.format(time), xOf(time), y, "middle")];
  });
}

/** Days are spaced by the time between them. A missing figure breaks the line. */
export function drawLine(chart: Chart, width: number): Drawing {
  const names = chart.series.map(({ name }) => name);
  const legend = drawLegend(names, width, (index, x, y) => stroke(index, `M${x} ${y}h18`));
  const all = chart.series.flatMap(({ values }) => values);
  const isCount = chart.unit !== "share" && all.every((value) => Number.isInteger(value ?? 0));
  const ticks = ticksTo(largest(all), isCount);
  const times = chart.labels.map((label) => Date.parse(label));
  const [first = 0, last = 0] = [times[0], times.at(-1)];

  const left = largest(ticks.map((tick) => textWidth(formatValue(chart, tick)))) + 2 * MARGIN;
  const plotWidth = width - left - 2 * MARGIN;
  const bottom = legend.height + MARGIN + PLOT_HEIGHT;
  const xOf = (time: number): number =>
    left + plotWidth * (last > first ? (time - first) / (last - first) : 0.5);
  const yOf = (value: number): number => bottom - (PLOT_HEIGHT * value) / largest(ticks);

  const grid = ticks.flatMap((tick): Shape[] => [
    { tag: "rect", colour: "line", attributes: { x: left, y: yOf(tick), width: plotWidth, height: 1 } },
    textAt(formatValue(chart, tick), left - MARGIN, yOf(tick), "end"),
  ]);

  const lines = chart.series.flatMap(({ name, values }, series) => {
    const points = times.flatMap((time, row) => {
      const value = values[row] ?? null;
      if (value === null) return [];
      const tooltip = `${chart.labels[row] ?? ""}, ${name}: ${formatValue(chart, value)}`;
      return [{ cx: xOf(time), cy: yOf(value), tooltip, isJoined: (values[row - 1] ?? null) !== null }];
    });
    const path = points.map(
      ({ cx, cy, isJoined }) => `${isJoined ? "L" : "M"}${cx.toFixed(1)} ${cy.toFixed(1)}`,
    );
    const r = points.length > MOST_DOTS ? 1 : 3;
    const dots = points.map(({ cx, cy, tooltip }): Shape => {
      return { tag: "circle", colour: seriesColour(series), attributes: { cx, cy, r }, tooltip };
    });
    return [stroke(series, path.join("")), ...dots];
  });

  return {
    height: bottom + 26,
    shapes: [...legend.shapes, ...grid, ...drawDates(times, xOf, bottom + 16), ...lines],
  };
}

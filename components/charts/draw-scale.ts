import type { Chart, ChartScale, ScaleMarks } from "./chart";
import { type Drawing, drawLegend, type Shape, shortened, textAt, textWidth } from "./shapes";

const ROW = 34;
const HEADING = 28;
const AXIS = 36;
const LINE = 14;
const BUBBLE = 10;

/** Where the scale lies across the picture. */
interface Track {
  left: number;
  right: number;
  xOf: (value: number) => number;
}

/** Its tip is at `y`. */
function pointer(x: number, y: number, tooltip?: string): Shape {
  return { tag: "path", colour: "accent", attributes: { d: `M${x} ${y}l-6 -9h12z` }, tooltip };
}

function dot(x: number, y: number, tooltip?: string): Shape {
  return { tag: "circle", colour: "teal", attributes: { cx: x, cy: y, r: 4.5 }, tooltip };
}

function bubble(x: number, y: number, r: number): Shape {
  return { tag: "circle", colour: "teal", attributes: { cx: x, cy: y, r, fillOpacity: 0.35 } };
}

function band(x: number, y: number, width: number): Shape {
  return {
    tag: "rect",
    colour: "teal",
    attributes: { x, y: y - 4, width, height: 8, rx: 4, fillOpacity: 0.25 },
  };
}

function rule(x: number, y: number, width: number, height: number): Shape {
  return { tag: "rect", colour: "line", attributes: { x, y, width, height } };
}

/** Two lines at most. */
function wrapped(text: string, width: number): string[] {
  const words = text.split(" ");
  const fitting =
    words.findLastIndex((_, last) => textWidth(words.slice(0, last + 1).join(" ")) <= width) + 1;
  if (fitting === 0 || fitting === words.length) return [shortened(text, width)];
  return [words.slice(0, fitting).join(" "), shortened(words.slice(fitting).join(" "), width)];
}

function drawAxis(
  { min, max, ends, asideHeading }: ChartScale,
  track: Track,
  top: number,
  width: number,
): Shape[] {
  const half = (track.right - track.left) / 2 + BUBBLE - 4;
  return [
    textAt(shortened(ends[0], half), track.left - BUBBLE, top + 8),
    textAt(shortened(ends[1], half), track.right + BUBBLE, top + 8, "end"),
    ...Array.from({ length: max - min + 1 }, (_, n) =>
      textAt(String(min + n), track.xOf(min + n), top + 26, "middle"),
    ),
    ...(asideHeading ? [textAt(asideHeading, width, top + 26, "end")] : []),
  ];
}

function drawCounts(counts: readonly number[], { min }: ChartScale, track: Track, y: number): Shape[] {
  const total = counts.reduce((sum, count) => sum + count, 0);
  return counts.flatMap((count, n) => {
    const x = track.xOf(min + n);
    const radius = 6 + (BUBBLE - 5) * Math.sqrt(count / total);
    return count === 0 ? [] : [bubble(x, y, radius), textAt(String(count), x, y, "middle", "ink")];
  });
}

function drawMarks(chart: Chart, scale: ChartScale, row: number, track: Track, y: number): Shape[] {
  const { counts, range }: ScaleMarks = scale.rows[row] ?? {};
  const [first, second] = chart.series.map(({ name, values }) => {
    const value = values[row] ?? null;
    return value === null
      ? undefined
      : { x: track.xOf(value), tooltip: `${name}: ${Number(value.toFixed(2))}` };
  });
  const ticks = Array.from({ length: scale.max - scale.min + 1 }, (_, n) => track.xOf(scale.min + n));
  const isFree = (x: number): boolean => !counts?.[ticks.indexOf(x)];
  return [
    ...(counts ? [] : [rule(track.left, y - 0.5, track.right - track.left, 1)]),
    ...ticks.filter(isFree).map((x) => rule(x - 1, y - 3, 2, 6)),
    ...(range ? [band(track.xOf(range[0]), y, track.xOf(range[1]) - track.xOf(range[0]))] : []),
    ...(counts ? drawCounts(counts, scale, track, y) : []),
    ...(second && !counts ? [dot(second.x, y, second.tooltip)] : []),
    ...(first ? [pointer(first.x, y - (counts ? BUBBLE - 1 : 4), first.tooltip)] : []),
  ];
}

/** A row for each label on one scale: the first series as a pointer, and the second as a dot or as its counts. */
export function drawScale(chart: Chart, scale: ChartScale, width: number): Drawing {
  const isCounted = scale.rows.some(({ counts }) => counts);
  const legend = drawLegend(scale.legend, width, (index, x, y) => {
    if (index === 0) return pointer(x + 9, y + 5);
    if (index === 2) return band(x, y, 18);
    return isCounted ? bubble(x + 9, y, 7) : dot(x + 9, y);
  });
  const asides = [scale.asideHeading ?? "", ...scale.rows.map(({ aside = "" }) => aside)];
  // On a narrow page the figures beside the scale give way. The table has them.
  const asideWidth = width < 480 ? 0 : Math.max(...asides.map(textWidth));
  const labelWidth = Math.min(Math.max(...chart.labels.map(textWidth), 110), (width - asideWidth) * 0.48);
  const [left, right] = [labelWidth + 2 * BUBBLE, width - asideWidth - (asideWidth ? 3 : 1.2) * BUBBLE];
  const share = (value: number): number =>
    Math.min(1, Math.max(0, (value - scale.min) / (scale.max - scale.min)));
  const track: Track = { left, right, xOf: (value) => left + share(value) * (right - left) };

  const axis = drawAxis(
    asideWidth ? scale : { ...scale, asideHeading: undefined },
    track,
    legend.height,
    width,
  );
  const shapes = [...legend.shapes, ...axis];
  let top = legend.height + AXIS;
  for (const [row, label] of chart.labels.entries()) {
    const { heading, aside, isNotable } = scale.rows[row] ?? {};
    if (heading) {
      const title = textAt(heading, 0, top + HEADING - 9, "start", "ink");
      shapes.push(rule(0, top + 4, width, 1), {
        ...title,
        attributes: { ...title.attributes, fontWeight: 600 },
      });
      top += HEADING;
    }
    const y = top + ROW / 2 + 3;
    const lines = wrapped(label, labelWidth);
    const lineAt = (line: string, n: number): Shape =>
      textAt(line, 0, y + (n - (lines.length - 1) / 2) * LINE, "start", "ink");
    shapes.push(...lines.map((line, n) => ({ ...lineAt(line, n), tooltip: label })));
    shapes.push(...drawMarks(chart, scale, row, track, y));
    if (aside && asideWidth) {
      const figure = textAt(aside, width, y, "end", isNotable ? "ink" : "muted");
      shapes.push({ ...figure, attributes: { ...figure.attributes, fontWeight: isNotable ? 600 : 400 } });
    }
    top += ROW;
  }
  return { height: top + 4, shapes };
}

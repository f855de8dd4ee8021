import { type Chart, formatValue, largest } from "./chart";
import { type Drawing, FONT_SIZE, type Shape, shortened, textAt, textWidth } from "./shapes";

const ROW = 28;
const GAP = 2;
const LINE = FONT_SIZE + 2;
const WIDEST_COLUMN = 104;
const LONGEST_HEADING = 150;
const SCALE = { steps: 10, step: 14, height: 8, above: 12 };

/** Light enough at its darkest for the figure on it to be read, in either theme. */
function tile(share: number | null, box: Shape["attributes"], tooltip?: string): Shape {
  if (share === null)
    return { tag: "rect", colour: "line", attributes: { ...box, fillOpacity: 0.3 }, tooltip };
  return { tag: "rect", colour: "accent", attributes: { ...box, fillOpacity: 0.05 + 0.53 * share }, tooltip };
}

/** A name on one line or two, or nothing where it cannot fit so. */
function wrapped(name: string, width: number): string[] | undefined {
  const words = name.split(" ");
  const splits = words.map((_, at) =>
    [words.slice(0, at).join(" "), words.slice(at).join(" ")].filter(Boolean),
  );
  return splits.find((lines) => lines.every((line) => textWidth(line) <= width));
}

/** Level where all of them fit their columns, and else turned upright. */
function drawHeadings(names: readonly string[], left: number, column: number): Drawing {
  const middle = (index: number): number => left + (index + 0.5) * column;
  const level = names.map((name) => wrapped(name, column));
  if (level.every((lines) => lines !== undefined)) {
    const height = largest(level.map((lines) => lines.length)) * LINE + 6;
    const shapes = level.flatMap((lines, index) =>
      lines.map((line, at) =>
        textAt(line, middle(index), height - 6 - (lines.length - at - 0.5) * LINE, "middle"),
      ),
    );
    return { height, shapes };
  }
  const height = Math.min(LONGEST_HEADING, largest(names.map(textWidth))) + 6;
  const shapes = names.map((name, index): Shape => {
    const [x, y] = [middle(index), height - 6];
    const text = textAt(shortened(name, LONGEST_HEADING), x, y);
    return { ...text, tooltip: name, attributes: { ...text.attributes, transform: `rotate(-90 ${x} ${y})` } };
  });
  return { height, shapes };
}

function drawKey(right: number, top: number): Shape[] {
  const { steps, step, height } = SCALE;
  const end = right - textWidth("100%") - 6;
  const start = end - steps * step;
  const tiles = Array.from({ length: steps }, (_, index) =>
    tile(index / (steps - 1), { x: start + index * step, y: top, width: step, height }),
  );
  return [
    textAt("0", start - 6, top + height / 2, "end"),
    ...tiles,
    textAt("100%", end + 6, top + height / 2),
  ];
}

/** Every cell has its figure, and its shade is on one scale from 0 to 100%, so that maps can be compared. */
export function drawHeat(chart: Chart, width: number): Drawing {
  const labelWidth = Math.min(largest(chart.labels.map(textWidth)), width * 0.25);
  const left = labelWidth + 10;
  const column = Math.min(WIDEST_COLUMN, (width - left) / Math.max(1, chart.series.length));
  const names = chart.series.map(({ name }) => name);
  const headings = drawHeadings(names, left, column);

  const rows = chart.labels.flatMap((label, row) => {
    const y = headings.height + row * ROW;
    const middle = y + (ROW - GAP) / 2;
    const cells = chart.series.flatMap(({ name, values, details }, index) => {
      const [value, x] = [values[row] ?? null, left + index * column];
      const tooltip = [`${label}, ${name}: ${formatValue(chart, value)}`, details?.[row]]
        .filter(Boolean)
        .join("\n");
      const box = { x: x + GAP / 2, y, width: Math.max(1, column - GAP), height: ROW - GAP, rx: 3 };
      const text = value === null ? "–" : String(Math.round(100 * value));
      const figure = textAt(text, x + column / 2, middle, "middle", value === null ? "muted" : "ink");
      return [tile(value, box, tooltip), ...(column >= textWidth("100") ? [{ ...figure, tooltip }] : [])];
    });
    return [
      { ...textAt(shortened(label, labelWidth), labelWidth, middle, "end", "ink"), tooltip: label },
      ...cells,
    ];
  });

  const scaleTop = headings.height + chart.labels.length * ROW + SCALE.above;
  const scale = drawKey(Math.max(left + column * names.length, Math.min(width, 220)), scaleTop);
  return { height: scaleTop + SCALE.height + 4, shapes: [...headings.shapes, ...rows, ...scale] };
}

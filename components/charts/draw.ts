import type { Chart } from "./chart";
import { drawBars } from "./draw-bars";
import { drawLine } from "./draw-line";
import type { Drawing } from "./shapes";

export function draw(chart: Chart, width: number): Drawing {
  return chart.kind === "line" ? drawLine(chart, width) : drawBars(chart, width);
}

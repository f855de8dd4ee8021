import type { Chart } from "./chart";
import { drawBars } from "./draw-bars";
import { drawHeat } from "./draw-heat";
import { drawLine } from "./draw-line";
import { drawScale } from "./draw-scale";
import type { Drawing } from "./shapes";

export function draw(chart: Chart, width: number): Drawing {
  if (chart.kind === "scale" && chart.scale) return drawScale(chart, chart.scale, width);
  if (chart.kind === "heat") return drawHeat(chart, width);
  return chart.kind === "line" ? drawLine(chart, width) : drawBars(chart, width);
}

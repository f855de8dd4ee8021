import { Resvg } from "@resvg/resvg-js";
import { expect, test } from "vitest";
import type { Chart } from "./chart";
import { chartCsv, chartSvg } from "./chart-files";
import { draw } from "./draw";

const chart: Chart = {
  kind: "bars",
  title: "</title><script>alert(1)</script>",
  labelHeading: "Scene",
  labels: ["=1+1 & \u0001\uD800", "Home"],
  series: [
    { name: "Kept", values: [10, 20] },
    { name: '"Rejected"', values: [null, 20] },
  ],
};
const days = ["2026-03-01", "2026-03-02", "2026-03-05"];

function marks(drawn: Chart, tag: string) {
  const shapes = draw(drawn, 600).shapes.filter((shape) => shape.tag === tag && shape.tooltip);
  return shapes.map(({ attributes: { x, y, width, cx, cy } }) => ({
    x: Number(x ?? cx),
    y: Number(y ?? cy),
    width: Number(width),
  }));
}

test.each([
  chart,
  { ...chart, kind: "stacked" as const },
  { ...chart, kind: "line" as const, labels: days },
  { ...chart, kind: "line" as const, labels: ["2026-03-01"], series: [{ name: "Kept", values: [0] }] },
])("a saved chart of $kind is an SVG in which text stays text", (each) => {
  const svg = chartSvg(each);
  expect(new Resvg(svg, { font: { loadSystemFonts: false } }).width).toBe(640);
  expect(svg).toContain("&lt;script&gt;");
  expect(svg).not.toMatch(/<script|NaN|Infinity|currentColor/);
});

test("bars are as long as their values, and a stack's pieces follow one another", () => {
  const [ten, twenty, beside] = marks(chart, "rect");
  expect(twenty!.width + 1).toBeCloseTo(2 * (ten!.width + 1));
  expect(beside!.x).toBe(twenty!.x);

  const [, first, second] = marks({ ...chart, kind: "stacked" }, "rect");
  expect(second!.y).toBe(first!.y);
  expect(second!.x).toBeCloseTo(first!.x + first!.width + 1);
  expect(second!.x + second!.width).toBeLessThan(600);
});

test("a line spaces its days by the time between them", () => {
  const series = [{ name: "Kept", values: [0, 1, 2] }];
  const [a, b, c] = marks({ ...chart, kind: "line", labels: days, series }, "circle");
  expect(c!.x - b!.x).toBeCloseTo(3 * (b!.x - a!.x));
  expect(a!.y - b!.y).toBeCloseTo(b!.y - c!.y);
  expect(c!.y).toBeLessThan(a!.y);
});

test("the CSV holds the figures, and no formula", () => {
  expect(chartCsv({ ...chart, labels: ["=1+1", "Home"] })).toBe(
    '\uFEFFScene,Kept,"""Rejected"""\r\n\'=1+1,10,\r\nHome,20,20\r\n',
  );
});

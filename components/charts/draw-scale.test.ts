import { expect, test } from "vitest";
import type { Chart } from "./chart";
import { draw } from "./draw";

const CHART: Chart = {
  kind: "scale",
  title: "Ratings",
  labelHeading: "Statement",
  labels: ["A statement that is too long for one line of a narrow picture"],
  series: [
    { name: "Author", values: [3] },
    { name: "Observers", values: [1.5] },
  ],
  scale: { min: 1, max: 3, ends: ["No", "Yes"], legend: [], rows: [{ counts: [7, 9, 0] }] },
};

test("each count and the pointer stand at their point of the scale, beside the whole label", () => {
  const { shapes } = draw(CHART, 600);
  const xOf = (text: string) => shapes.find((shape) => shape.text === text)!.attributes.x;
  expect([xOf("7"), xOf("9")]).toEqual([xOf("1"), xOf("2")]);
  expect(shapes.find(({ tooltip }) => tooltip === "Author: 3")!.attributes.d).toContain(`M${xOf("3")} `);
  const lines = shapes.filter(({ tooltip }) => tooltip === CHART.labels[0]).map(({ text }) => text);
  expect([lines.length, lines.join(" ")]).toEqual([2, CHART.labels[0]]);
});

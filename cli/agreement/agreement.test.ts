import fs from "node:fs";
import { describe, expect, test } from "vitest";
import { describeProblem } from "@/lib/formats/problem";
import { launch, newDataFolder } from "@/testing/launch";
import type { Scale } from "./labels";
import { measure } from "./measure";
import { readRatings } from "./read-ratings";

const ORDER = ["Low", "Medium", "High", "Extreme"];

function read(rows: string, scale: Scale, header = "item,rater,label\n") {
  const { ratings, problems } = readRatings(Buffer.from(header + rows), scale);
  return {
    ratings,
    places: ratings.map(({ label }) => label.place),
    problems: problems.map((problem) => `${problem.severity}: ${describeProblem(problem)}`),
  };
}

test("a repeat counts once, and two labels from one rater not at all", () => {
  const { ratings, problems } = read("1,a,x\n１,ａ,ｘ\n1,b,x\n1,b,y\n,b,x\n2,a,\n3,a,", { level: "nominal" });
  expect(ratings.map(({ line }) => line)).toEqual([2]);
  expect(problems).toEqual([
    "warning: line 3: This repeats an earlier row, and counts once.",
    'error: line 5: "b" gave "1" another label on line 4. Neither counts.',
    "error: line 6, item: No item is named. The row is left out.",
    "warning: line 7, label: There is no rating here. The same goes for 1 more row.",
  ]);
});

test("labels are found in the order whatever their case, and others are named once", () => {
  const { places, problems } = read("1,a,low\n1,b,HIGH\n2,a,Hihg\n2,b,Hihg", {
    level: "ordinal",
    order: ORDER,
  });
  expect(places).toEqual([0, 2]);
  expect(problems).toEqual([expect.stringMatching(/line 4, label: "Hihg" is not in --order.*1 more row/)]);
  expect(read("1,a,Low", { level: "ordinal" }).problems).toEqual([
    expect.stringContaining("give their order"),
  ]);
});

test("numbers are read as they were saved, and are their own places on an interval scale", () => {
  const saved = "1;a;1,5\n1;b;10\n2;a;NA\n2;b;2,0";
  expect(read(saved, { level: "interval" }, "item;rater;label\n").places).toEqual([1.5, 10, 2]);
  expect(read("1,a,1.0\n1,b,5", { level: "interval", order: ["1", "2", "5"] }).places).toEqual([1, 5]);
  expect(read("1,a,1.0\n1,b,5", { level: "ordinal", order: ["1", "2", "5"] }).places).toEqual([0, 2]);
  expect(read("1,a,1,5\n1,b,2", { level: "interval" }).problems).toEqual([
    expect.stringMatching(/^error: line 2/),
  ]);
});

test("names that may be slips are kept, with a warning", () => {
  const { ratings, problems } = read("1,a,Joy\n1,b,joy\n2,A,NA\n3,a,1\n3,b,1.0", { level: "nominal" });
  expect(ratings.map(({ label }) => label.key)).toEqual(["Joy", "joy", "NA", "1", "1"]);
  expect(problems).toEqual([
    expect.stringContaining('"joy" and "Joy" count as two labels'),
    expect.stringContaining('"A" and "a" count as two raters'),
    expect.stringContaining('"NA" counts as a label'),
  ]);
});

test("a set's order, spaces and repeats do not matter, and a lone bar is the empty set", () => {
  const rows = [
    { item: 1, rater: "a", label: "joy | fear|joy" },
    { item: 1, rater: "b", label: ["fear", "joy"] },
    { item: 2, rater: "a", label: " | " },
    { item: 2, rater: "b", label: "|" },
  ];
  const { ratings } = read(JSON.stringify(rows), { level: "set" }, "");
  expect(measure(ratings, "set")).toMatchObject({
    alpha: { value: 1 },
    pairs: [{ n: 2, kappa: 1, kappa_linear: null, kappa_quadratic: null }],
  });
});

test("neither the order of the rows nor the names of the items move the interval", () => {
  const rows = Array.from({ length: 60 }, (_, n) => `${n % 20},r${Math.floor(n / 20)},${(n * n) % 7}`);
  const interval = (given: string[]) =>
    measure(read(given.join("\n"), { level: "nominal" }).ratings, "nominal").alpha.interval;
  expect(interval(rows)).toHaveLength(2);
  expect(interval(rows.toReversed().map((row) => row.replace(/^1/, "z")))).toEqual(interval(rows));
});

describe("the command", () => {
  async function run(rows: string, ...args: string[]) {
    const file = `${newDataFolder()}.csv`;
    fs.writeFileSync(file, `item,rater,label\n${rows}`);
    const { output, exitCode } = launch("agreement", file, ...args);
    return { code: await exitCode, ...output };
  }

  test("prints JSON or a table, with no database", async () => {
    const rows = "1,b,Low\n1,a,Low\n2,a,Medium\n2,b,Extreme\n3,a,Extreme\n3,b,Extreme";
    const scale = ["--level", "interval", "--order", ORDER.join()];
    const json = await run(rows, ...scale, "--json");
    expect(json).toMatchObject({ code: 0, stderr: "" });
    expect(JSON.parse(json.stdout)).toEqual({
      alpha: expect.closeTo(1 - 20 / 68, 12),
      alpha_ci: [expect.any(Number), 1],
      fleiss: expect.closeTo(10 / 22, 12),
      pairs: [
        {
          raters: ["a", "b"],
          n: 3,
          kappa: 0.5,
          kappa_linear: expect.closeTo(4 / 7, 12),
          kappa_quadratic: expect.closeTo(2 / 3, 12),
        },
      ],
    });
    expect((await run(rows, ...scale)).stdout).toMatch(/a and b +3 +0.500 +0.571 +0.667/);
  });

  test("gives null where a figure is undefined, 1 for a bad file and 2 for a wrong call", async () => {
    const alike = await run("1,a,x\n1,b,x", "--level", "nominal", "--json");
    expect(JSON.parse(alike.stdout)).toMatchObject({ alpha: null, alpha_ci: null, fleiss: null });
    expect(await run("1,a,Low", "--level", "ordinal")).toMatchObject({ code: 1, stdout: "" });
    expect(await run("1,a,x", "--level", "set", "--order", "x,y")).toMatchObject({ code: 2, stdout: "" });
  });
});

import { parse } from "csv-parse/sync";
import { expect, test } from "vitest";
import { writeCsv } from "./csv";

test("text never becomes a formula, and a negative number stays a number", () => {
  const formulas = ["=1+1", "+1", "-1", "@SUM(A1)", "\t=1", "\r=1", "  =1", "\u200B=1", "＝1"];
  expect(parse(writeCsv([formulas]))).toEqual([formulas.map((text) => `'${text}`)]);
  expect(writeCsv([[-0.25, 0, NaN, null, false, "a-b"]])).toBe("-0.25,0,,,false,a-b\r\n");
});

test("other text comes back as it was", () => {
  const row = ['say "no"', "a,b", "a;b", "two\nlines", "悲しみ 😢"];
  const csv = writeCsv([row], { bom: true });
  expect(csv.startsWith("\uFEFF")).toBe(true);
  expect(parse(csv, { bom: true })).toEqual([row]);
});

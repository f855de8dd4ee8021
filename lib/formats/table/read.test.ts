import { stringify } from "csv-stringify/sync";
import fc from "fast-check";
import iconv from "iconv-lite";
import { describe, expect, test } from "vitest";
import { readTable } from "./read";

const COLUMNS = { item: { required: true, aliases: ["id"] }, rater: {}, score: { required: true } };
const read = (text: string, encoding = "utf-8") => readTable(iconv.encode(text, encoding), COLUMNS);
const errorsOf = (text: string) => read(text).problems.filter(({ severity }) => severity === "error");

function scoresOf(text: string, kind: "number" | "seconds" = "number") {
  const table = read(text);
  return table.rows
    .map((row) => table[kind](row, "score"))
    .map((cell) => cell.problem?.message ?? cell.value);
}

describe("the same table, as people save it", () => {
  const clean = "item,rater,score\n007,Zoë Li,1.5\n-a,Bo,2\n";
  const objects = [
    { item: "007", rater: "Zoë Li", score: 1.5 },
    { Item: "-a", rater: " Bo ", score: "2" },
  ];
  test.each([
    ["clean", clean],
    ["BOM and CRLF", `\uFEFF${clean.replaceAll("\n", "\r\n")}`],
    ["CR", clean.replaceAll("\n", "\r")],
    ["UTF-16 with tabs", `\uFEFF${clean.replaceAll(",", "\t")}`, "utf-16le"],
    ["Windows-1252", clean, "windows-1252"],
    ["semicolons and decimal commas", clean.replaceAll(",", ";").replace(".", ",")],
    ["a sep= line", `sep=~\n${clean.replaceAll(",", "~")}`],
    ["a code fence and colours", `\`\`\`csv\n${clean.replace("Bo", "\x1b[32mBo\x1b[0m")}\`\`\``],
    ["a title", `Scores, "round 2\nRater: all\n\n${clean}`],
    ["empty rows and columns", ",,,,\n,item,,rater,score,\n\n,007,,Zoë Li,1.5,\n,,,,\n,-a,,Bo,2,,,\n"],
    ["case and spaces", ' ID ,\u00A0RATER, "Score" \n007\u200B, Zoë\u00A0Li ,"1,5"\n-a , Bo,2'],
    ["a repeated header", "item,rater,score\n007,Zoë Li,1.5\n\uFEFFScore,Item,Rater\n2,-a,Bo"],
    ["text kept from a spreadsheet", 'item,rater,score\n="007",Zoë Li,1.5\n\'-a,Bo,2'],
    ["JSON Lines", objects.map((object) => JSON.stringify(object)).join("\n")],
    ["a JSON array", JSON.stringify(objects, null, 2)],
    ["a wrapped JSON array", JSON.stringify({ version: 1, data: objects })],
  ])("%s", (_name, text, encoding?: string) => {
    const table = read(text, encoding);
    expect(
      table.rows.map((row) => [row.cells.item, row.cells.rater, table.number(row, "score").value]),
    ).toEqual([
      ["007", "Zoë Li", 1.5],
      ["-a", "Bo", 2],
    ]);
    expect(table.rows.map(({ others }) => others)).toEqual([{}, {}]);
    expect(table.problems.filter(({ message }) => !message.includes("is a guess"))).toEqual([]);
  });
});

test("rows have the lines that they start on, and their other columns", () => {
  expect(read('Title\nitem,score,Note,Note,id\na,1,"two\nlines",x,9\n\nb,2').rows).toMatchObject([
    { line: 3, others: { Note: "two\nlines", "Note (2)": "x", id: "9" } },
    { line: 6, cells: { item: "b", rater: "" } },
  ]);
  const wrapped = JSON.stringify({ rows: ["a", "b"].map((item) => ({ item, score: [1, 2] })) }, null, 1);
  expect(read(wrapped).rows).toMatchObject([3, 10].map((line) => ({ line, cells: { score: "1|2" } })));
});

test("a long table with cells of several lines keeps every row and its line", () => {
  const { rows } = read(`item,score\n${'"é\nb",1\n\nc,2\n'.repeat(50)}`);
  expect(rows.map(({ line }) => line)).toEqual(
    Array.from({ length: 50 }, (_, at) => [2 + at * 4, 5 + at * 4]).flat(),
  );
});

test("a stray quotation mark does not swallow the rows below", () => {
  const { rows, problems } = read('item,score\n"a,1\nb,2\n"c",3\n5" nail,4');
  expect(rows.map(({ line, cells }) => `${line} ${cells.item}`)).toEqual(['2 "a', "3 b", "4 c", '5 5" nail']);
  expect(problems).toMatchObject([{ severity: "warning", line: 2 }]);
  expect(read('item,score\na,"1\nb,2"').problems[0]?.message).toContain("whole rows");
});

test("numbers and times follow the table's convention, and ambiguity is named", () => {
  expect(scoresOf("item;score\na;1,500")).toEqual([1.5]);
  expect(scoresOf("item;score\na;1.500\nb;2,5\nc;1 200,5\nd;−3")).toEqual([1500, 2.5, 1200.5, -3]);
  expect(scoresOf('item,score\na,"1,500"\nb,2.5\nc,')).toEqual([1500, 2.5, undefined]);
  expect(scoresOf('item,score\na,"1,500"\nb,1.500\nc,0x10')).toEqual([
    '"1,500" could be 1.5 or 1500. Write it as one of those.',
    1.5,
    '"0x10" is not a number.',
  ]);
  expect(scoresOf("item;score\na;1:15,5\nb;2,5 s\nc;1:15:00 AM", "seconds")).toEqual([
    75.5,
    2.5,
    expect.stringContaining("time of day"),
  ]);
});

test.each([
  ["", undefined, "empty"],
  ["PK\x03\x04\0\0xl/workbook.xml", undefined, 'save the sheet as "CSV UTF-8"'],
  ["Title\nitem,points\na,1", 2, 'No column is named "score". The table needs'],
  ["item,score\na,1,5", 2, "3 cells and the header 2"],
  ["item,score,Score\na,1,1\nb,1,2", 3, 'Two columns have this name, with "1" and "2"'],
  ['{"item": 12345678901234567890, "score": 1}', 1, "too long to be read exactly"],
  ['{"a": [{"item": 1}], "b": [{"item": 2}]}', undefined, 'Both "a" and "b"'],
  [`item,score\n${"x".repeat(20_001)},1`, 2, "20,001 characters, over the limit of 20,000"],
])("fault %# is named with its line", (text, line, cause) => {
  expect(errorsOf(text).map((error) => [error.line, error.message])).toEqual([
    [line, expect.stringContaining(cause)],
  ]);
});

test("whatever a CSV writer writes is read back", () => {
  const cell = fc.string({ unit: fc.constantFrom(...'a1é ,;|\t"\n') }).map((text) => `x${text}x`);
  const rows = fc.array(fc.record({ item: cell, rater: cell, score: cell }), { minLength: 1, maxLength: 4 });
  fc.assert(
    fc.property(rows, fc.constantFrom(",", ";", "\t"), (records, delimiter) => {
      const table = read(stringify(records, { header: true, delimiter }));
      expect(table.rows.map(({ cells }) => cells)).toEqual(records);
    }),
    { seed: 4, numRuns: 150 },
  );
});

test("any text under a header ends in rows or problems", () => {
  fc.assert(
    fc.property(fc.string({ unit: fc.constantFrom(...'a,;"\n \t#'), maxLength: 40 }), (body) => {
      const { rows, problems } = read(`item,score\n${body}`);
      expect(rows.length + problems.length).toBeGreaterThanOrEqual(body.includes("a") ? 1 : 0);
    }),
    { seed: 5, numRuns: 400 },
  );
});

import { expect, test } from "vitest";
import { blueprintExchange } from "./blueprint/exchange";
import { readEpisodeFile } from "./episode-file";

test("good lines are kept, the first of an id wins, and every problem has its line", () => {
  const lines = [
    '{"chain_id": "a", "clip": "first"}',
    "",
    '{"chain_id": "a", "clip": "second"}',
    '{"chain_id": "b", "clip"',
    '{"chain_id": "c", "clip": "x", "anchor": 5}',
    '{"clip": "x"}',
  ];
  const { records, problems } = readEpisodeFile(
    new TextEncoder().encode(lines.join("\n")),
    blueprintExchange,
  );
  expect(records).toMatchObject([
    { line: 1, record: { id: "a", clip: "first" }, problems: [] },
    { line: 5, record: { id: "c" }, problems: [{ line: 5, field: "anchor" }] },
  ]);
  expect(problems).toMatchObject([
    { severity: "error", line: 3, message: expect.stringContaining("line 1") },
    { severity: "error", line: 4 },
    { severity: "error", line: 5, field: "anchor" },
    { severity: "error", line: 6, field: "chain_id" },
  ]);
});

test("a spreadsheet, a titled file and a wrapped list read like plain JSON Lines", () => {
  const chain = {
    chain_id: "007",
    clip: "-x",
    anchor: { start: 1.5, end: 3 },
    "2_affect": { affective_state: { coarse_category: ["Sadness", "Relief"] } },
  };
  const recordsOf = (text: string) => {
    const { records, problems } = readEpisodeFile(Buffer.from(text), blueprintExchange);
    expect(problems.filter(({ severity }) => severity === "error")).toEqual([]);
    return records.map(({ record }) => record);
  };
  const plain = recordsOf(JSON.stringify(chain));
  expect(plain).toMatchObject([{ id: "007", values: { anchor: { start: 1.5 } } }]);
  const header = "Chain ID;Clip;anchor.start;anchor.end;2_affect.affective_state.coarse_category";
  for (const text of [
    `Batch 2\r\n${header}\r\n;;;;\r\n007;-x;1,5;3;['Sadness', 'Relief']`,
    `${header}\n007;-x;0:01.5;3;Sadness|Relief`,
    `Batch 2\n\n${JSON.stringify(chain)}`,
    JSON.stringify({ chains: [chain] }, null, 2),
  ]) {
    expect(recordsOf(text)).toEqual(plain);
  }
});

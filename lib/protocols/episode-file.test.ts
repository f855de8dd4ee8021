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

import fs from "node:fs";
import { describe, expect, test } from "vitest";
import { describeProblem, type Problem } from "@/lib/formats/problem";
import { readAnswers, readPairs } from "@/lib/pipeline/evaluation/read-lines";
import { readRatings } from "@/lib/pipeline/evaluation/read-ratings";
import { scoringOf } from "@/lib/protocols/scoring";
import { launch, newDataFolder } from "@/testing/launch";

const scoring = scoringOf({ id: "blueprint" });
const jsonl = (lines: object[]) => Buffer.from(lines.map((line) => JSON.stringify(line)).join("\n"));
const told = (problems: Problem[]) => problems.map((each) => `${each.severity}: ${describeProblem(each)}`);

const QA = [
  { id: "a:T2", task: "T2", clip: "a", answer: { regulation_pathway: { tactic_type: "None" } } },
  { id: "b:T2", task: "T2", clip: "b", answer: { regulation_pathway: { tactic_type: "None" } } },
  { id: "a:T4", task: "T4", clip: "a", answer: { mental_effect: "He believes her." } },
];
const ANSWERS = [
  { id: "a:T2", answer: 'So: ```json\n{"regulation_pathway": {"tactic_type": "none"}}\n```' },
  { id: "b:T2", answer: "I cannot tell." },
  { id: "a:T4", answer: { mental_effect: "He trusts her." } },
];
const RATINGS = "id;field;adequacy;redundancy\na:T4;mental_effect;1;0,5\na:T4;Mental effect;0,5;0,5\n";
const { pairs } = readPairs(jsonl(QA), scoring);

test("a pair that cannot be scored is named with its line", () => {
  const read = readPairs(jsonl([QA[0], { ...QA[1], task: "T7" }, { task: "T1" }]), scoring);
  expect(read.pairs.map(({ id }) => id)).toEqual(["a:T2"]);
  expect(told(read.problems)).toEqual([
    'error: line 2: The task "T7" is not one of T1, T2, T3, T4, T5. The pair is left out.',
    'error: line 3: This has no "id", and is left out.',
  ]);
});

test("repeated, rival, unknown and missing answers are each told", () => {
  const long = { id: "a:T2", answer: `<think>${"hm ".repeat(20_000)}</think>{}` };
  const lines = [long, long, ANSWERS[1], { id: "b:T2", answer: "x" }, { id: "z", answer: {} }];
  const { answers, problems } = readAnswers(jsonl(lines), pairs);
  expect(answers?.get("a:T2")).toBe(long.answer);
  expect(told(problems)).toEqual([
    'warning: Scored zero for want of an answer: 2 pairs ("b:T2", "a:T4").',
    "warning: line 2: This repeats line 1, and counts once.",
    'error: line 4: "b:T2" is also on line 3, and the two differ. Neither counts.',
    'warning: line 5: Passed over, since the QA file has no such id: 1 answer ("z").',
  ]);
  expect(readAnswers(jsonl([{ id: "a:T2", text: "x" }]), pairs).answers).toBeUndefined();
});

test("a rating needs a scored field and two marks from 0 to 1", () => {
  const rows = "id,field,adequacy,redundancy\na:T4,goal,4,0\na:T4,goal,1,\na:T4,mood,1,0\nz,goal,1,0";
  const { ratings, problems } = readRatings(Buffer.from(rows), scoring, pairs);
  expect(ratings.has("a:T4")).toBe(false);
  expect(told(problems)).toEqual([
    "error: line 2, adequacy: 4 is not between 0 and 1. The rating is left out.",
    "error: line 3, redundancy: This is empty. The rating is left out.",
    'error: line 4, field: "mood" is not a field that is scored. The rating is left out.',
    'warning: line 5: Passed over, since the QA file lacks them: the ratings of 1 id ("z").',
  ]);
});

describe("the command", () => {
  async function score(ratings: string | undefined, ...flags: string[]) {
    const data = newDataFolder();
    const files = Object.entries({ qa: jsonl(QA), answers: jsonl(ANSWERS), ratings }).flatMap(
      ([name, content]) => {
        if (content === undefined) return [];
        fs.writeFileSync(`${data}-${name}`, content);
        return [`--${name}`, `${data}-${name}`];
      },
    );
    const { output, exitCode } = launch("score", ...files, "--data", data, ...flags);
    const code = await exitCode;
    expect(fs.existsSync(data)).toBe(false);
    return { code, ...output };
  }

  test("prints the score as JSON, and which tasks it covers", async () => {
    const { code, stdout, stderr } = await score(RATINGS, "--json");
    // T4: 0.75 × (1 − 0.5 × 0.5).
    expect(JSON.parse(stdout)).toEqual({
      score: 53.125,
      tasks: { T2: { score: 50, n: 2, parsed: 1 }, T4: { score: 56.25, n: 1, parsed: 1 } },
      items: [
        { id: "a:T2", score: 1 },
        { id: "b:T2", score: 0 },
        { id: "a:T4", score: 0.5625 },
      ],
    });
    expect(code).toBe(0);
    expect(stderr).toMatch(/could be read: 1 answer \("b:T2"\)\.\nTRACE-Score over T2, T4 only\.\n$/);
  });

  test("scores the labels alone without ratings, and says so", async () => {
    const { stdout } = await score(undefined);
    expect(stdout).toContain(
      "Label fields alone (T2), not the TRACE-Score: 50.00, 95% interval 0.00 to 100.00",
    );
    expect(stdout).toMatch(/T2 Regulation +50\.00\* +0\.00 to 100\.00 +1\/2 +100\.00/);
  });

  test("gives no score while a text is unrated", async () => {
    const { code, stdout, stderr } = await score("", "--json");
    expect([code, stdout]).toEqual([1, ""]);
    expect(stderr).toContain('"a:T4" has no rating of mental_effect.');
  });
});

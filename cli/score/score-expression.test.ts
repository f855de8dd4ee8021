import { writeFileSync } from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { jsonLines, lineOf, pairOf, readAs } from "@/testing/expression";
import { launch } from "@/testing/launch";
import { scratchFolder } from "@/testing/make-video";

const folder = scratchFolder();
const [prompts, answers] = [path.join(folder, "prompts.json"), path.join(folder, "ratings.jsonl")];
writeFileSync(prompts, JSON.stringify({ prompts: pairOf("a", { notApplicable: ["X2"] }) }));

const LINES = [
  lineOf("loud", "a-weak", readAs("weak", "C1 C2 A1")),
  lineOf("loud", "a-strong", readAs("strong", "C1 C2 V1 V2 V3 V4")),
  { generator: "flat", prompt_id: "a-weak", has_audio: false, emotion_match: 0 },
  { generator: "flat", prompt_id: "a-strong", has_audio: false, emotion_match: 0 },
];

async function score(lines: object[], ...flags: string[]) {
  writeFileSync(answers, jsonLines(lines));
  const files = ["--prompts", prompts, "--answers", answers];
  const { output, exitCode } = launch("score", "--protocol", "expression", ...files, ...flags);
  return { code: await exitCode, ...output };
}

test("prints each generator's measures as JSON, with null for what is undefined", async () => {
  const { code, stdout, stderr } = await score(LINES, "--json");
  expect([code, stderr]).toEqual([0, ""]);
  expect(JSON.parse(stdout)).toEqual({
    generators: {
      // (2/8 + 6/8) / 2, and (3/9 + 6/9) / 2.
      loud: { emotion: 100, e_i: 100, visual_9d: 50, full_10d: 50, paired: 100 },
      flat: { emotion: 0, e_i: 0, visual_9d: null, full_10d: null, paired: 0 },
    },
  });
});

test("prints a table of the lines that can be scored, and names the others", async () => {
  const { code, stdout, stderr } = await score([...LINES.slice(0, 3), { ...LINES[3], has_audio: undefined }]);
  expect(code).toBe(1);
  expect(stdout).toMatch(/\nloud +2 +100\.0 +100\.0 +50\.0 +50\.0 +100\.0\nflat +1 +0\.0 +0\.0 +– +– +–\n/);
  expect(stderr).toContain("line 4: has_audio is missing.");
  expect(stderr).toContain("flat is scored on 1 of 2 prompts");
});

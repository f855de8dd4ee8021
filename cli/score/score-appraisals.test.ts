import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { asTexts, authorFile, OTHER_TOML, recordFile } from "@/testing/appraisal-files";
import { launch, newDataFolder } from "@/testing/launch";

const corpus = process.env.UNDERTONE_CORPUS;

async function score(root: string, answers: string, ...flags: string[]) {
  const folders = ["--gold", path.join(root, "first_person"), "--answers", path.join(root, answers)];
  const { output, exitCode } = launch("score", "--protocol", "appraisal", ...folders, ...flags);
  const code = await exitCode;
  return { code, ...output };
}

function folderOf(files: Record<string, unknown>): string {
  const root = newDataFolder();
  for (const [file, text] of Object.entries(asTexts(files))) {
    fs.mkdirSync(path.dirname(path.join(root, file)), { recursive: true });
    fs.writeFileSync(path.join(root, file), text);
  }
  return root;
}

const FILES = { "first_person/n1.json": authorFile(), "third_person/n1.json": [recordFile()] };

test("the wording beside the records is found, and the scores are named", async () => {
  const { code, stdout } = await score(
    folderOf({ ...FILES, "baseline_prompt.toml": OTHER_TOML }),
    "third_person",
  );
  expect(code).toBe(0);
  expect(stdout).toMatch(/^Ratings +RMSE 0\.0000 +Accuracy 1\.0000\n/);
});

test("without the wording there is no score, and the flag is named", async () => {
  const { code, stdout, stderr } = await score(folderOf(FILES), "third_person");
  expect([code, stdout]).toEqual([1, ""]);
  expect(stderr).toContain("as --wording");
});

test("another protocol's flag is a wrong call", async () => {
  const { code, stderr } = await score(".", ".", "--qa", "qa.jsonl");
  expect(code).toBe(2);
  expect(stderr).toContain("goes with --protocol blueprint");
});

test.skipIf(!corpus).each(["predictions", "third_person"])(
  "%s gets the figures of the benchmark's own scorer (needs UNDERTONE_CORPUS)",
  async (answers) => {
    const root = path.join(corpus!, "appraisal");
    const { code, stdout } = await score(
      root,
      answers,
      "--wording",
      path.join(root, "baseline_prompt.toml"),
      "--json",
    );
    const expected = JSON.parse(fs.readFileSync(path.join(root, "expected.json"), "utf8"), (_key, value) =>
      typeof value === "number" ? expect.closeTo(value, 9) : value,
    );
    expect([code, JSON.parse(stdout)]).toEqual([0, expected[answers]]);
  },
);

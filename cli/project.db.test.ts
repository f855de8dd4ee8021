import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { config } from "@/lib/platform/config";
import { launch, newDataFolder } from "@/testing/launch";

const SAMPLES = path.join(config.programFolder, "samples");

async function undertone(...args: string[]) {
  const { exitCode, output } = launch(...args);
  return { code: await exitCode, ...output };
}

test("a folder and its chains go in, with results on standard output and progress on standard error", async () => {
  const importing = (name: string) => undertone("import", path.join(SAMPLES, name), "--project", "Films");
  expect(await importing("clips")).toEqual({
    code: 0,
    stdout: expect.stringContaining("3 clips added"),
    stderr: "Importing 0/3\nImporting 1/3\nImporting 2/3\nImporting 3/3\n",
  });
  expect(await importing("drafts.jsonl")).toMatchObject({ code: 0 });

  const drafts = fs.readFileSync(path.join(SAMPLES, "drafts.jsonl"), "utf8").trim().split("\n").length;
  const { stdout } = await undertone("status", "--project", "films", "--json");
  const qa = { pending: 0, approved: 0, rejected: 0 };
  expect(JSON.parse(stdout)).toEqual({ items: 3, ready: 3, failed: 0, drafts, verified: 0, qa });
});

test("a mistyped data folder is named, and not made", async () => {
  const data = newDataFolder();
  expect(await undertone("export", "--project", "Films", "--data", data)).toEqual({
    code: 1,
    stdout: "",
    stderr: `undertone: There is no project named "Films": ${data} holds no work yet.\n`,
  });
  expect(fs.existsSync(data)).toBe(false);
});

test("an empty project name is a wrong call", async () => {
  expect(await undertone("status", "--project", " ")).toMatchObject({ code: 2, stdout: "" });
});

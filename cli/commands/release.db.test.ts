import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { db } from "@/lib/platform/database/client";
import { launch } from "@/testing/launch";
import { scratchFolder } from "@/testing/make-video";
import { approveAll, newStudy, verifyNext } from "@/testing/study";

const folder = path.join(scratchFolder(), "v1");

async function release(...args: string[]) {
  const { exitCode, output } = launch("release", ...args);
  return { code: await exitCode, ...output };
}

test("a release is frozen, written and verified, and a changed file fails the check", async () => {
  const { projectId, lead, annotator } = await newStudy();
  await db().item.create({ data: { projectId, key: "later", state: "converting" } });
  await verifyNext(annotator, projectId);
  await approveAll(lead, projectId);
  const project = ["--project", (await db().project.findUniqueOrThrow({ where: { id: projectId } })).name];

  expect(await release("create", "v1", "--splits", "0/0/100", ...project)).toMatchObject({
    code: 0,
    stdout: expect.stringContaining("  test: 7 pairs, 1 chain, 1 clip"),
    stderr: expect.stringMatching(
      /^Left out: 1 clip with nothing verified yet.\nThe source video of 1 clip .*\n$/,
    ),
  });
  expect(await release("write", "V1", folder, ...project)).toMatchObject({ code: 0 });
  fs.appendFileSync(path.join(folder, "qa.jsonl"), "\n");
  expect(await release("verify", folder)).toMatchObject({
    code: 1,
    stdout: expect.stringContaining("v1: 6 of 7 files match"),
    stderr: expect.stringContaining("error: qa.jsonl: This file differs"),
  });
});

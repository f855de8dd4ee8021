import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { expect, it, onTestFinished } from "vitest";
import { db } from "@/lib/platform/database/client";
import { DRAFT, projectOf, until } from "@/testing/drafting-lab";
import { isRating, jsonLines, linesOf, RATING, servedModel } from "@/testing/evaluation-lab";
import { launch } from "@/testing/launch";

const SAMPLE = path.join(import.meta.dirname, "../../samples/clips/closing-time");

it("goes on after being killed halfway, and repeats only the call that was in flight", async () => {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), "undertone-"));
  onTestFinished(() => fs.rmSync(folder, { recursive: true }));
  // The first clip is the project's, and the second lies beside the file.
  const beside = { video: "own.mp4", subtitles: "own.vtt" };
  const lines = [linesOf("clip-1")[2], { ...linesOf("own", { internal_driver: "Pride." })[2], ...beside }];
  for (const kind of ["mp4", "vtt"]) fs.copyFileSync(`${SAMPLE}.${kind}`, path.join(folder, `own.${kind}`));
  fs.writeFileSync(path.join(folder, "qa.jsonl"), jsonLines(lines));
  const project = await projectOf(1);
  const model = await servedModel((call) => {
    if (model.calls.length === 4) return new Promise<never>(() => undefined);
    return isRating(call) ? RATING : { json: lines[call.text.includes("This is clip-1") ? 0 : 1].answer };
  });
  const args = ["--project", project.name, "--qa", path.join(folder, "qa.jsonl"), "--evidence", "subtitles"];
  const evaluate = () => launch("evaluate", ...args, "--model", model.name, "--judge", model.name);

  const first = evaluate();
  await until(() => model.calls.length === 4);
  await first.stop("SIGKILL");
  expect(first.output.stderr).toContain("Expecting 10 calls for 2 clips");
  // In place of waiting for the dead process's heartbeat to grow old.
  await db().run.updateMany({ data: { heartbeatAt: new Date(0) } });

  const second = evaluate();
  expect(await second.exitCode, second.output.stderr).toBe(0);
  expect(second.output.stdout).toContain("TRACE-Score over T3 only: 75.00");
  const texts = model.calls.map(({ text }) => text);
  expect(texts.filter((text, at) => texts.indexOf(text) < at)).toEqual([texts[3]]);
  expect(texts.filter((text) => text.includes("I have something for you."))).toHaveLength(2);
  expect(await db().benchmarkClip.count({ where: { videoHash: null } })).toBe(0);
});

it("tries a provider on the sample in three calls, which it announces", async () => {
  const answer = { affective_state: { fine_description: "Quietly glad." } };
  const plays = [{ json: DRAFT }, { json: answer }, RATING];
  const model = await servedModel(() => plays.shift()!, "openai");
  const { exitCode, output } = launch("evaluate", "try", "--model", model.name);
  expect(await exitCode, output.stdout + output.stderr).toBe(0);
  expect(output.stderr).toContain("at most 3 calls");
  expect(output.stdout).toMatch(/^ok +draft .*\nok +answer .*\nok +judge .*\n$/);
  expect(model.calls.map(({ images }) => images.length)).toEqual([2, 2, 0]);
});

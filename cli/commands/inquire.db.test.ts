import path from "node:path";
import { expect, test } from "vitest";
import { localFiles } from "@/lib/pipeline/intake/local-files";
import { createProject } from "@/lib/pipeline/projects";
import { writeStudy } from "@/lib/pipeline/study/export";
import { importStudyFolder } from "@/lib/pipeline/study/import-folder";
import { getStudyReport } from "@/lib/pipeline/study/reports";
import type { StepsReport } from "@/lib/protocols/appraisal/inquiries/step-scores";
import { OPERATOR } from "@/lib/team/access";
import { appraiserReply } from "@/testing/appraiser";
import { draftingLab } from "@/testing/drafting-lab";
import { launch } from "@/testing/launch";
import { scratchFolder } from "@/testing/make-video";

const SAMPLE = path.join(import.meta.dirname, "..", "..", "samples", "appraisal");
const folder = scratchFolder();

async function jsonOf(...args: string[]) {
  const { exitCode, output } = launch(...args, "--json");
  expect(await exitCode, output.stderr).toBe(0);
  return JSON.parse(output.stdout);
}

test("it prints a trial's results, and score gives the screen's figures for the exported predictions", async () => {
  const isRefused = (text: string) => /I can steer|How negative/.test(text);
  const { model } = await draftingLab({
    clips: 0,
    reply: ({ text }) => (isRefused(text) ? "I would rather not." : appraiserReply(text)),
  });
  const { id, name } = await createProject(OPERATOR, { name: "Stories", protocol: "appraisal" });
  await importStudyFolder(OPERATOR, id, await localFiles(SAMPLE));

  const printed = await jsonOf("inquire", "--project", name, "--kind", "steps", "--limit", "2");
  const shown = async (among: string) =>
    ((await getStudyReport(OPERATOR, id, "steps", { among })) as StepsReport).rows[0].scores;
  expect(printed).toMatchObject({
    ...{ state: "finished", done: 2, untried: 2, estimate: { calls: 62 }, usage: [{ calls: 62 }] },
    results: {
      narratives: 2,
      missing: 4,
      "appraisals.rmse": (await shown("answered")).appraisals?.rmse?.value,
    },
  });

  await writeStudy(OPERATOR, id, folder);
  const answers = path.join(folder, "predictions", `${model.name}-story-${printed.inquiryId.slice(-6)}`);
  const scored = await jsonOf(
    "score",
    "--protocol",
    "appraisal",
    "--gold",
    path.join(folder, "first_person"),
    "--answers",
    answers,
  );
  const onScreen = Object.entries(await shown("all")).map(([task, scores]) => [
    task,
    Object.fromEntries(
      Object.entries(scores).map(([measure, { value }]) => [measure, expect.closeTo(value!, 12)]),
    ),
  ]);
  expect(scored).toEqual(Object.fromEntries(onScreen));
});

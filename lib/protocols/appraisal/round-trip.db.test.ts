import { randomUUID } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { localFiles } from "@/lib/pipeline/intake/local-files";
import { createProject } from "@/lib/pipeline/projects";
import { gatherExport } from "@/lib/pipeline/study/export";
import { importStudy } from "@/lib/pipeline/study/import";
import { openStudyItems } from "@/lib/pipeline/study/open";
import { getStudyReport } from "@/lib/pipeline/study/reports";
import { db } from "@/lib/platform/database/client";
import { OPERATOR } from "@/lib/team/access";
import { asTexts, authorFile, OTHER_TOML, recordFile } from "@/testing/appraisal-files";
import { claim, personIn, send, verdictOn } from "@/testing/study";
import { filesOf } from "@/testing/text-files";

const corpus = process.env.UNDERTONE_CORPUS && path.join(process.env.UNDERTONE_CORPUS, "appraisal");

const newProject = async () =>
  (await createProject(OPERATOR, { name: randomUUID(), protocol: "appraisal" })).id;
const bring = (id: string, files: Record<string, unknown>) =>
  importStudy(OPERATOR, id, filesOf(asTexts(files)));
const contentOf = (file: string, text: string) => (file.endsWith(".json") ? JSON.parse(text) : text);

async function exported(id: string, profiles = false) {
  const { texts } = await gatherExport(await db().project.findUniqueOrThrow({ where: { id } }), { profiles });
  return Object.fromEntries(texts.map((file) => [file.path, contentOf(file.path, file.content.toString())]));
}

test("unknown keys, marks and flags come back in any order of import, and profiles only when asked for", async () => {
  const plain = recordFile();
  const files = {
    "baseline_prompt.toml": `# Ours\n${OTHER_TOML}`,
    "third_person/n1.json": [
      recordFile({ participant_id: "z", model_labelled: true, BigFive_scores: { Openness: 4 } }),
      recordFile({ participant_id: 17, quality_flags: ["pasted"], profile: { hand: "left" } }),
    ],
    "predictions/tiny/positive-level/n1.json": { score: 4, raw_output: "Rather good" },
    "predictions/tiny/notes.txt": "Temperature 0\n",
    "first_person/n1.json": authorFile({
      story_collection: { final_scenario: " I missed the bus.\n", turns: [{ asked: "When?" }] },
      appraisal_ratings: { ...plain.appraisal_ratings, "Choose three stars.": "***" },
      emotion_labels: { ...plain.emotion_labels, negative_level: null, negative_emotion_labels: ["None"] },
      demographics: { Age: "41" },
      metadata: { topic: "travel" },
      duration: 312.5,
    }),
    "first_person/n2.json": { story_collection: { final_scenario: "Nobody has rated this." } },
  };
  const id = await newProject();
  for (const [file, content] of Object.entries(files)) {
    const { problems } = await bring(id, { [file]: content });
    expect(problems.filter(({ severity }) => severity === "error")).toEqual([]);
  }
  expect(await exported(id, true)).toEqual(files);
  expect(JSON.stringify(await exported(id))).not.toMatch(/Age|Openness|left/);
  expect(await bring(id, files)).toMatchObject({ items: { added: 0 }, records: { added: 0, unchanged: 3 } });
});

test("the sample is whole and model-labelled, has places left, and its export is read back", async () => {
  const [id, copy] = [await newProject(), await newProject()];
  const { files } = await localFiles(path.join(import.meta.dirname, "../../../samples/appraisal"));
  expect(await importStudy(OPERATOR, id, files)).toMatchObject({ items: { added: 4 }, problems: [] });
  const { counts } = await getStudyReport(OPERATOR, id, "observers");
  expect(counts).toEqual({ narratives: 4, compared: 4, authors: 4, observers: 15, modelLabelled: 19 });
  expect((await claim(await personIn(id, "annotator"), id)).clip.key).not.toBe("passed-over");

  const written = await exported(id);
  expect((await bring(copy, written)).problems).toEqual([]);
  expect(await exported(copy)).toEqual(written);
});

test("one answer that is not yet handed in fixes the wording", async () => {
  const id = await newProject();
  await bring(id, { "a.csv": "id,text\nn1,I won." });
  await openStudyItems(OPERATOR, id);
  const observer = await personIn(id, "annotator");
  const assignment = await claim(observer, id);
  await send(observer, assignment, verdictOn(assignment, "control", { kind: "added", value: "Little." }));
  const { problems } = await bring(id, { "baseline_prompt.toml": OTHER_TOML });
  expect(problems).toMatchObject([
    { severity: "error", message: expect.stringContaining("keeps its wording") },
  ]);
  expect((await exported(id))["baseline_prompt.toml"]).not.toContain("Glee");
});

test.skipIf(!corpus)("the benchmark's folders come back whole (needs UNDERTONE_CORPUS)", async () => {
  const id = await newProject();
  const { problems } = await importStudy(OPERATOR, id, (await localFiles(corpus)).files);
  expect(problems.map(({ message }) => message)).toEqual(["Passed over: 1 file (expected.json)."]);
  const names = readdirSync(corpus, { recursive: true }).filter((name) => /\.(json|toml)$/.test(name));
  const { "expected.json": expected, ...given } = Object.fromEntries(
    names.map((name) => [name, contentOf(name, readFileSync(path.join(corpus, name), "utf8"))]),
  );
  expect(await exported(id)).toEqual(given);

  const { observers, models } = await getStudyReport(OPERATOR, id, "scores");
  expect(observers.scores.appraisals.rmse.value).toBeCloseTo(expected.third_person.appraisals.rmse, 9);
  const { macro_f1 } = models[0].scores["positive-labels"];
  expect(macro_f1.value).toBeCloseTo(expected.predictions["positive-labels"].macro_f1, 9);
});

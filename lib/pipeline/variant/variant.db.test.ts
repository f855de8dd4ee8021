import path from "node:path";
import { expect, test } from "vitest";
import { db } from "@/lib/platform/database/client";
import type { Values } from "@/lib/protocols/field";
import { NO_VARIANT, type Variant } from "@/lib/protocols/variant/variant";
import type { Actor } from "@/lib/team/access";
import { NOOR } from "@/testing/chains";
import { scratchFolder } from "@/testing/make-video";
import { giveVideo, released } from "@/testing/releases";
import { corrected, pass, sheetOf, verifiedOn } from "@/testing/review";
import {
  acceptances,
  approveAll,
  claim,
  exported,
  handIn,
  newStudy,
  pairsOf,
  personIn,
  SMALL_CHAIN,
  verifyNext,
} from "@/testing/study";
import { ADDED, variantWith } from "@/testing/variants";
import { getAssignment } from "../annotation/assignment";
import { loadOpinions } from "../opinions";
import { changeProject } from "../projects";
import { loadWork } from "../quality/load-work";
import { verifyFolder } from "../release/folder";
import { reopen } from "../review/reopen";
import { getStatistics } from "../statistics/statistics";
import { getVariant, previewVariant, saveVariant } from "./variants";

const scratch = scratchFolder();
/** It yields T1 and T3. */
const CHAIN: Values = {
  subject: NOOR,
  anchor: { start: 1, end: 2 },
  coarse_category: ["Anxiety"],
  polarity: "Negative",
  intensity: "Low",
  facial_expression: "Wide eyes.",
  external_reality: "The door slams.",
};
const MERGED = variantWith({ Anxiety: { mergedInto: "Fear" }, Fear: { label: "Dread" } });

async function save({ lead, projectId }: { lead: Actor; projectId: string }, variant: Variant) {
  const { version } = await getVariant(lead, projectId);
  return saveVariant(lead, projectId, { variant, basedOn: version });
}

async function states(projectId: string) {
  return (await pairsOf(projectId)).map(({ key, state }) => `${key} ${state}`);
}

test("a mapping reopens the pairs that the preview named, reaches the next release alone, and can be undone", async () => {
  const study = await newStudy({ a: [CHAIN], b: [{ ...CHAIN, coarse_category: ["Guilt"] }] });
  const { lead, annotator, projectId, itemIds } = study;
  for (const id of itemIds) await giveVideo(id);
  await save(study, { ...NO_VARIANT, ...ADDED });
  await verifyNext(annotator, projectId, { gaze: corrected("At them") });
  await verifyNext(annotator, projectId);
  await approveAll(lead, projectId);
  const parent = path.join(scratch, projectId);
  const first = await released(projectId, parent, { name: "v1" });

  const stranding = { variant: variantWith({ Anxiety: null }, ADDED), basedOn: 1 };
  await expect(saveVariant(lead, projectId, stranding)).rejects.toThrow('"Anxiety" is in use');
  const variant = { ...MERGED, ...ADDED, labels: { ...MERGED.labels, ...ADDED.labels } };
  const preview = await previewVariant(lead, projectId, { variant, basedOn: 1 });
  expect(preview.changes).toContainEqual({
    text: "Categories: “Anxiety” is removed, and read as “Dread”.",
    uses: { answers: 1, drafted: 1, verified: 1 },
  });
  expect(preview.pairs).toMatchObject({ approvedReopened: 3, dropped: 0, made: 0, broken: [] });
  expect((await exported(projectId)).lines).toHaveLength(4);

  await save(study, variant);
  expect(await states(projectId)).toEqual(["T1 pending", "T3 pending", "T1 pending", "T3 approved"]);
  expect(await verifiedOn(itemIds[0])).toMatchObject([
    { number: 1, values: { coarse_category: ["Anxiety"] } },
  ]);
  const { distributions } = await getStatistics(lead, projectId);
  const counted = (key: string) => {
    const { labels, series } = distributions.find((each) => each.key === key)!;
    return labels.filter((_, row) => series[0].values[row] > 0);
  };
  expect([counted("categories"), counted("added.gaze")]).toEqual([["Dread", "Guilt"], ["<b>Direct</b>"]]);

  await approveAll(lead, projectId);
  const second = await released(projectId, parent, { name: "v2" });
  expect(JSON.parse(second.text("manifest.json")).variant).toMatchObject({
    version: 2,
    added_fields: ADDED.addedFields,
  });
  expect(second.lines("chains.jsonl")[0]).toMatchObject({
    added_fields: { gaze: "<b>Direct</b>" },
    provenance: { fields: { gaze: { origin: "added" } } },
  });
  for (const file of ["qa.jsonl", "chains.jsonl", "annotations.jsonl"]) {
    expect(second.text(file)).toContain("Dread");
    expect(second.text(file)).not.toContain("Anxiety");
  }
  expect(second.text("README.md")).toContain("Anxiety as Dread");
  expect(second.text("README.md")).not.toContain("<b>");
  expect(first.text("qa.jsonl")).toContain("Anxiety");
  expect(await verifyFolder(first.folder)).toMatchObject({ problems: [] });

  await save(study, { ...NO_VARIANT, ...ADDED });
  await approveAll(lead, projectId);
  const questions = (lines: { question: string; answer: object }[]) =>
    lines.map(({ question, answer }) => [question, answer]);
  expect(questions((await exported(projectId)).lines)).toEqual(questions(first.lines("qa.jsonl")));
});

test("a field that is off keeps its values, even through a new verification", async () => {
  const study = await newStudy({ a: [CHAIN], b: [CHAIN] });
  const { lead, annotator, projectId, itemIds } = study;
  const { answers } = await verifyNext(annotator, projectId);
  const episodeId = answers.annotations[0].id;
  await save(study, { ...MERGED, switchedOff: ["external_reality"] });
  expect(await states(projectId)).toEqual(["T1 pending", "T3 outdated"]);

  await reopen(lead, itemIds[0], { part: episodeId });
  // A choice on the field that is off comes along, and counts for nothing.
  await pass(lead, projectId, itemIds[0], episodeId, {
    "field/intensity": "High",
    "field/external_reality": "A bang.",
  });
  await verifyNext(annotator, projectId, { external_reality: null });
  await save(study, NO_VARIANT);
  const [verified] = await verifiedOn(itemIds[0]);
  expect(verified?.values).toEqual({ ...CHAIN, intensity: "High" });
  expect(verified?.origins.external_reality?.userIds).toEqual([annotator.id]);
  expect(await states(projectId)).toEqual(["T1 pending", "T3 pending", "T1 pending"]);
  // On the second clip nobody was shown the draft's value, so nobody rejected it.
  const drafts = (await loadWork(projectId)).map((work) => work.answers[0].draft?.external_reality);
  expect(drafts).toEqual([CHAIN.external_reality, undefined]);
});

test("edits that were queued with a removed label, or for a field that is now off, are saved", async () => {
  const study = await newStudy({ a: [{ ...CHAIN, coarse_category: ["Anxiety", "Guilt"] }] });
  const { annotator, projectId, itemIds } = study;
  const assignment = await claim(annotator, projectId);
  const queued = acceptances(assignment, { coarse_category: corrected(["Anxiety", "Fear"]) });
  await save(study, { ...MERGED, switchedOff: ["external_reality"] });

  const { answers } = await getAssignment(annotator, assignment.id);
  expect(answers.annotations[0].draft?.coarse_category).toEqual(["Fear", "Guilt"]);
  expect(await handIn(annotator, assignment, ...queued)).toEqual({ status: "applied" });
  const { external_reality, ...shown } = CHAIN;
  expect((await verifiedOn(itemIds[0]))[0]?.values).toEqual({ ...shown, coarse_category: ["Fear"] });
  expect((await loadOpinions(projectId))[0].answers.episodes[0].values).toMatchObject({ external_reality });
});

test("a merge settles a dispute between its labels, and sends a chain that it breaks to review", async () => {
  const regulated = {
    source_affect_state: "Anger",
    target_affect_state: "Fear",
    tactic_type: "Substitution",
  };
  const study = await newStudy({ a: [{ ...SMALL_CHAIN, ...regulated }] }, { annotators: 2 });
  const { lead, annotator, projectId, itemIds } = study;
  await verifyNext(annotator, projectId);
  await verifyNext(await personIn(projectId, "annotator"), projectId, {
    target_affect_state: corrected("Anxiety"),
  });
  expect(await verifiedOn(itemIds[0])).toEqual([null]);

  await save(study, MERGED);
  expect(await verifiedOn(itemIds[0])).toMatchObject([{ method: "unanimous" }]);
  const opinions = await loadOpinions(projectId);
  expect(opinions.map(({ answers }) => answers.episodes[0].values.target_affect_state)).toEqual([
    "Fear",
    "Fear",
  ]);

  const variant = variantWith({ Anxiety: { mergedInto: "Fear" }, Fear: { mergedInto: "Anger" } });
  const { pairs } = await previewVariant(lead, projectId, { variant, basedOn: 1 });
  expect(pairs.broken).toEqual([{ chain: "a-c1", message: expect.stringContaining("not Substitution") }]);
  await save(study, variant);
  expect(await sheetOf(lead, projectId)).toMatchObject({ state: "open", mustSee: [expect.any(String)] });
});

test("of two leads' saves one gets through, and neither a repeat nor the other settings undo it", async () => {
  const { lead, projectId } = await newStudy({});
  const variants = [MERGED, { ...NO_VARIANT, ...ADDED }];
  const saves = await Promise.allSettled(
    variants.map((variant) => saveVariant(lead, projectId, { variant, basedOn: 0 })),
  );
  expect(saves.flatMap((each) => (each.status === "rejected" ? each.reason.code : []))).toEqual(["conflict"]);

  const variant = variants[saves.findIndex(({ status }) => status === "fulfilled")];
  await changeProject(lead, projectId, { answerLanguage: "de" });
  expect(await saveVariant(lead, projectId, { variant, basedOn: 0 })).toMatchObject({ version: 1, variant });
});

test("a save that was cut short holds up the export, until it is sent again", async () => {
  const study = await newStudy({ a: [CHAIN] });
  const { lead, annotator, projectId } = study;
  await verifyNext(annotator, projectId);
  await approveAll(lead, projectId);
  const settings = JSON.parse(JSON.stringify({ variant: { ...MERGED, version: 1, isUnfinished: true } }));
  await db().project.update({ where: { id: projectId }, data: { settings } });

  await expect(exported(projectId)).rejects.toMatchObject({ code: "unfinished" });
  await expect(released(projectId, scratch, { name: "v1" })).rejects.toThrow("brought in line");
  expect(await save(study, MERGED)).toMatchObject({ version: 1, isUnfinished: false });
  expect(await states(projectId)).toEqual(["T1 pending", "T3 pending"]);
});

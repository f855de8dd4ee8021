import { expect, test } from "vitest";
import { db } from "@/lib/platform/database/client";
import { sameValue } from "@/lib/protocols/value";
import { FULL_CHAIN } from "@/testing/chains";
import { corrected, sheetOf, verifiedOn } from "@/testing/review";
import {
  acceptances,
  claim,
  handIn,
  newStudy,
  pairsOf,
  personIn,
  SMALL_CHAIN,
  verifyNext,
} from "@/testing/study";
import type { Workflow } from "../assignment/workflow";
import { loadOpinions } from "../opinions";
import type { AssignmentView } from "./assignment";
import { claimNext, reserveNext, startAssignment } from "./claim";
import { getFeedback } from "./feedback";
import { fieldHistory } from "./history";
import { listMyWork } from "./my-work";

const CHAIN = { ...FULL_CHAIN, intensity: "High" };

async function studyWith(workflow: Partial<Workflow>) {
  const study = await newStudy({ done: [CHAIN], next: [CHAIN], last: [CHAIN] }, workflow);
  await verifyNext(study.lead, study.projectId);
  return study;
}

function wrongFieldsIn({ answers }: AssignmentView): string[] {
  const { draft } = answers.annotations[0];
  return Object.entries(CHAIN).flatMap(([field, value]) => (sameValue(draft![field], value) ? [] : field));
}

test("a check has one wrong field, looks like other work, and reaches nothing", async () => {
  const { projectId, itemIds, lead, annotator } = await studyWith({ checkShare: 1 });
  const before = [await verifiedOn(itemIds[0]), await pairsOf(projectId)];
  const check = await claim(annotator, projectId);
  const [field, ...more] = wrongFieldsIn(check);
  expect([check.clip.key, more]).toEqual(["done", []]);

  const real = (await reserveNext(annotator, projectId)).assignment!;
  const shapeOf = ({ id, clip, state, answers: { annotations, ...answers }, ...rest }: AssignmentView) => {
    return { ...rest, answers, annotations: annotations.map(({ id, key, draft, ...blank }) => blank) };
  };
  expect(shapeOf(check)).toEqual(shapeOf(real));
  const { id: episodeId, draft } = check.answers.annotations[0];
  expect(await fieldHistory(annotator, check.id, { episodeId, field })).toMatchObject([
    { value: draft![field] },
  ]);
  expect((await listMyWork(annotator, projectId, {})).rows).toMatchObject([{ kind: "normal", chains: 1 }]);

  expect(await handIn(annotator, check, ...acceptances(check))).toEqual({ status: "applied" });
  await expect(getFeedback(annotator, check.id)).rejects.toThrow("Only a submitted practice clip");
  expect(await db().assignment.findUnique({ where: { id: check.id } })).toMatchObject({
    kind: "check",
    caught: false,
  });
  expect([await verifiedOn(itemIds[0]), await pairsOf(projectId)]).toEqual(before);
  expect((await loadOpinions(projectId)).map(({ userId }) => userId)).toEqual([lead.id]);
  expect((await sheetOf(lead, projectId, itemIds[0])).columns.map(({ who }) => who)).toEqual([null, "lead"]);
});

test("a check can be fetched ahead and caught, and none is given once the real work is gone", async () => {
  const { projectId, annotator, lead } = await studyWith({ checkShare: 1 });
  const { assignment } = await reserveNext(annotator, projectId);
  const check = await startAssignment(annotator, assignment!.id);
  const [field] = wrongFieldsIn(check);
  await handIn(annotator, check, ...acceptances(check, { [field]: corrected(CHAIN[field]) }));
  expect(await db().assignment.findUnique({ where: { id: check.id } })).toMatchObject({ caught: true });

  await verifyNext(lead, projectId);
  await verifyNext(lead, projectId);
  expect(await claimNext(await personIn(projectId, "annotator"), projectId)).toMatchObject({
    why: "all_done",
  });
});

test("a newcomer practises first, and is then told what was wrong and where else they differ", async () => {
  const { projectId, annotator } = await studyWith({ practiceClips: 1 });
  const practice = await claim(annotator, projectId);
  expect(practice.kind).toBe("practice");
  await expect(getFeedback(annotator, practice.id)).rejects.toMatchObject({ code: "conflict" });
  const [field] = wrongFieldsIn(practice);
  await handIn(annotator, practice, ...acceptances(practice, { event: corrected("A quarrel.") }));

  const wrong = practice.answers.annotations[0].draft![field];
  expect(await getFeedback(annotator, practice.id)).toMatchObject({
    caught: false,
    rows: [
      { chain: 1, field, wrong, theirs: wrong, verified: CHAIN[field] },
      { field: "event", theirs: "A quarrel.", verified: CHAIN.event },
    ],
  });
  expect(await claim(annotator, projectId)).toMatchObject({ kind: "normal", clip: { key: "next" } });
});

test("a field is not planted where the model's inference under it spells out the right value", async () => {
  const chain = { ...SMALL_CHAIN, intensity: "High" };
  const { projectId, lead } = await newStudy({ done: [chain], next: [chain] }, { checkShare: 1 });
  const step = {
    id: "n1",
    construct: "State",
    premises: [],
    inference: "She feels anger.",
    fields: Object.keys(chain),
  };
  const reasoning = { appraisals: [], conclusions: [step], flags: [] };
  await db().draft.updateMany({ where: { episode: { projectId } }, data: { reasoning } });
  await db().draftRun.updateMany({ where: { item: { projectId } }, data: { observations: [] } });
  await verifyNext(lead, projectId);
  for (let n = 0; n < 6; n++) {
    const check = await claim(await personIn(projectId, "annotator"), projectId);
    expect(check.answers.annotations[0].draft).toEqual({ ...chain, intensity: "Low" });
    expect(Object.values(check.reasoning!.byEpisode)).toEqual([reasoning]);
  }
});

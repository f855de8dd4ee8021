import { expect, test } from "vitest";
import { db } from "@/lib/platform/database/client";
import { FULL_CHAIN } from "@/testing/chains";
import {
  acceptances,
  claim,
  newStudy,
  pairsOf,
  personIn,
  send,
  SMALL_CHAIN,
  verifyNext,
} from "@/testing/study";
import { getOverview } from "../overview/overview";
import { getAssignment } from "./assignment";
import { claimNext } from "./claim";
import { openWithoutDrafts } from "./open-items";
import { submit } from "./submit";

function letLeasesRunOut(projectId: string) {
  return db().slot.updateMany({ where: { projectId }, data: { freeAt: new Date(Date.now() - 1000) } });
}

test("twenty people claiming at once share twelve clips, one each", async () => {
  const { projectId } = await newStudy(
    Object.fromEntries(Array.from({ length: 12 }, (_, n) => [`c${n}`, [SMALL_CHAIN]])),
  );
  const people = await Promise.all(Array.from({ length: 20 }, () => personIn(projectId, "annotator")));
  const claims = await Promise.all(people.map((person) => claimNext(person, projectId)));
  const clips = claims.flatMap(({ assignment }) => (assignment ? [assignment.clip.key] : []));
  expect(clips).toHaveLength(12);
  expect(new Set(clips).size).toBe(12);
  expect(claims.filter(({ assignment }) => !assignment)).toEqual(
    Array(8).fill({ assignment: null, why: "with_others" }),
  );
});

test("one person asking from several tabs at once gets one clip", async () => {
  const { projectId, annotator } = await newStudy({ a: [FULL_CHAIN], b: [FULL_CHAIN] });
  const claims = await Promise.all([1, 2, 3].map(() => claim(annotator, projectId)));
  expect(new Set(claims.map(({ id }) => id)).size).toBe(1);
});

test("an undrafted clip is offered only once a lead opens it, and then has no drafts", async () => {
  const { projectId, lead, annotator } = await newStudy({ a: null });
  expect(await claimNext(annotator, projectId)).toEqual({ assignment: null, why: "not_opened" });
  expect(await openWithoutDrafts(lead, projectId)).toEqual({ opened: 1 });
  expect(await openWithoutDrafts(lead, projectId)).toEqual({ opened: 0 });
  expect(await claim(annotator, projectId)).toMatchObject({
    drafter: null,
    answers: { annotations: [], roster: [] },
  });
});

test("an empty queue tells a project without clips from one that is done", async () => {
  const empty = await newStudy({});
  expect(await claimNext(empty.lead, empty.projectId)).toMatchObject({ why: "no_clips" });
  const { projectId, annotator } = await newStudy({ a: [SMALL_CHAIN] });
  await verifyNext(annotator, projectId);
  expect(await claimNext(annotator, projectId)).toMatchObject({ why: "all_done" });
});

test.each(["a verdict", "another edit"])("%s renews the lease", async (kind) => {
  const { projectId, lead, annotator } = await newStudy();
  const assignment = await claim(annotator, projectId);
  await letLeasesRunOut(projectId);
  expect((await getOverview(lead, projectId)).claimable).toBe(1);
  const [verdict] = acceptances(assignment);
  await send(annotator, assignment, kind === "a verdict" ? verdict : { type: "addPerson", label: "[Usher]" });
  expect(await claimNext(lead, projectId)).toMatchObject({ why: "with_others" });
});

test("an abandoned clip goes to someone else, and the late work is kept without verifying anything", async () => {
  const { projectId, lead, annotator } = await newStudy();
  const late = await claim(annotator, projectId);
  await letLeasesRunOut(projectId);
  const taken = await claim(lead, projectId);
  expect(taken.clip.id).toBe(late.clip.id);

  const outcomes = await send(annotator, late, ...acceptances(late));
  expect(outcomes.every(({ status }) => status === "applied")).toBe(true);
  expect(await submit(annotator, late.id)).toEqual({ overtaken: true });
  expect(await getAssignment(annotator, late.id)).toMatchObject({ kind: "measure_only", state: "submitted" });
  expect(await pairsOf(projectId)).toEqual([]);
  expect((await getAssignment(lead, taken.id)).answers.annotations[0].verdicts).toEqual({});

  await verifyNext(lead, projectId);
  expect(await pairsOf(projectId)).toHaveLength(7);
});

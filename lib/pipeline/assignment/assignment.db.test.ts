import { expect, test } from "vitest";
import { db } from "@/lib/platform/database/client";
import { setRole } from "@/lib/team/members";
import { FULL_CHAIN } from "@/testing/chains";
import { sheetOf, verifiedOn } from "@/testing/review";
import { approveAll, claim, handIn, newStudy, personIn, SMALL_CHAIN, verifyNext } from "@/testing/study";
import { claimNext, reserveNext, startAssignment } from "../annotation/claim";
import { getOverview } from "../overview/overview";
import { getValidationSheet } from "../qa/validation";
import { assignClips, withdrawSlot } from "./assign";
import { listPlaces } from "./board";
import { changeWorkflow } from "./change-workflow";

const clips = (count: number) =>
  Object.fromEntries(Array.from({ length: count }, (_, n) => [`clip-${n}`, [SMALL_CHAIN]]));

async function placesOf({ lead, projectId }: Awaited<ReturnType<typeof newStudy>>) {
  return (await listPlaces(lead, projectId, { show: "all" })).clips.map(({ places }) => places);
}

test("20 people who claim at once take every place, and no more", async () => {
  const { projectId } = await newStudy(clips(6), { annotators: 3 });
  const people = await Promise.all(Array.from({ length: 20 }, () => personIn(projectId, "annotator")));
  const claims = await Promise.all(people.map((person) => claimNext(person, projectId)));
  const keys = claims.flatMap(({ assignment }) => assignment?.clip.key ?? []);
  expect(keys.sort()).toEqual(Object.keys(clips(6)).flatMap((key) => [key, key, key]));
  expect(claims.filter(({ assignment }) => !assignment)).toEqual(
    Array(2).fill({ assignment: null, why: "with_others" }),
  );
});

test("20 people who work the queue dry, fetching ahead, give each clip exactly its people, all different", async () => {
  const { projectId } = await newStudy(clips(10), { annotators: 4, sharedShare: 0.7 });
  const people = await Promise.all(Array.from({ length: 20 }, () => personIn(projectId, "annotator")));
  await Promise.all(
    people.map(async (person) => {
      for (;;) {
        const { assignment } = await claimNext(person, projectId);
        if (!assignment) return;
        await reserveNext(person, projectId);
        expect(await handIn(person, assignment, { type: "unsuitable", reason: "Dark" })).toEqual({
          status: "applied",
        });
      }
    }),
  );
  const items = await db().item.findMany({
    where: { projectId },
    include: { assignments: { where: { state: "submitted" } } },
  });
  expect(items.map(({ assignments }) => assignments.length).sort()).toEqual([1, 1, 1, 4, 4, 4, 4, 4, 4, 4]);
  for (const { assignments, verification } of items) {
    expect([new Set(assignments.map(({ userId }) => userId)).size, verification]).toEqual([
      assignments.length,
      1,
    ]);
  }
});

test("a change of overlap refits the unfinished clips, and verifies one that was only waiting for it", async () => {
  const study = await newStudy(clips(10));
  const { projectId, lead, annotator, itemIds } = study;
  const counts = async () => (await placesOf(study)).map((places) => places.length);
  await changeWorkflow(lead, projectId, { annotators: 2, sharedShare: 0.2 });
  expect(await counts()).toEqual([1, 1, 2, 1, 1, 1, 1, 2, 1, 1]);

  await changeWorkflow(lead, projectId, { sharedShare: 1 });
  await verifyNext(annotator, projectId);
  expect(await verifiedOn(itemIds[0])).toEqual([null]);
  await changeWorkflow(lead, projectId, { annotators: 1 });
  expect(await counts()).toEqual(Array(10).fill(1));
  expect(await verifiedOn(itemIds[0])).toMatchObject([{ method: "single" }]);
});

test("a clip assigned by hand comes first to that person, to nobody else, and returns when they leave", async () => {
  const study = await newStudy(clips(3));
  const { projectId, lead, annotator, itemIds } = study;
  const other = await personIn(projectId, "annotator");
  const order = { itemIds: itemIds.slice(1), userId: annotator.id, measureOnly: false };
  expect(await assignClips(lead, projectId, order)).toEqual({ assigned: 2, passedOver: [] });
  expect(await assignClips(lead, projectId, order)).toMatchObject({ assigned: 0, passedOver: { length: 2 } });
  expect((await claim(annotator, projectId)).clip.key).toBe("clip-1");
  await verifyNext(other, projectId);
  expect(await claimNext(other, projectId)).toMatchObject({ why: "assigned_to_others" });
  expect(await placesOf(study)).toMatchObject([
    [{ state: "submitted" }],
    [{ state: "at_work" }],
    [{ state: "assigned" }],
  ]);

  await expect(withdrawSlot(lead, itemIds[1], 1, "remove")).rejects.toThrow("needs one annotator");
  await withdrawSlot(lead, itemIds[1], 1, "requeue");
  expect((await verifyNext(other, projectId)).clip.key).toBe("clip-1");
  await setRole(lead, projectId, annotator.id, null);
  expect((await claim(other, projectId)).clip.key).toBe("clip-2");
});

test("nobody sees others' answers before their own are in, or is given a clip whose answers they saw", async () => {
  const study = await newStudy(
    { a: [FULL_CHAIN] },
    { annotators: 2, extrasMeasureOnly: true, validateOwn: false },
  );
  const { projectId, lead, annotator, itemIds } = study;
  const [item] = itemIds;
  await verifyNext(annotator, projectId);
  expect(await claimNext(annotator, projectId)).toMatchObject({ why: "need_others" });

  await claim(lead, projectId);
  expect((await getValidationSheet(lead, projectId, { state: "pending" })).sheet).toBeNull();
  await expect(getValidationSheet(lead, projectId, { state: "pending", item })).rejects.toThrow(
    "your own answers",
  );
  await expect(sheetOf(lead, projectId, item)).rejects.toThrow("your own answers");

  await withdrawSlot(lead, item, 2, "requeue");
  const validator = await personIn(projectId, "annotator");
  expect((await getValidationSheet(validator, projectId, { state: "pending" })).sheet).not.toBeNull();
  expect(await claimNext(validator, projectId)).toMatchObject({ why: "need_others" });
});

test("a person validates their own clip's pairs only where the project allows it", async () => {
  const { projectId, lead, annotator } = await newStudy(undefined, { validateOwn: false });
  await verifyNext(annotator, projectId);
  expect((await getValidationSheet(annotator, projectId, { state: "pending" })).sheet).toBeNull();
  expect((await getOverview(annotator, projectId)).toValidate).toBe(0);
  await expect(approveAll(annotator, projectId)).rejects.toMatchObject({ code: "forbidden" });
  await changeWorkflow(lead, projectId, { validateOwn: true });
  await approveAll(annotator, projectId);
  expect((await getOverview(annotator, projectId)).qa).toMatchObject({ pending: 0 });
});

test("a clip assigned to someone who had fetched it ahead is done on the terms of the assignment", async () => {
  const study = await newStudy(clips(1));
  const { projectId, itemIds, lead, annotator } = study;
  const { assignment: fetched } = await reserveNext(annotator, projectId);
  await assignClips(lead, projectId, { itemIds, userId: annotator.id, measureOnly: true, blind: true });
  await expect(startAssignment(annotator, fetched!.id)).rejects.toMatchObject({ code: "conflict" });
  const { id, blind } = await claim(annotator, projectId);
  expect(blind).toBe(true);
  expect(await db().slot.findUnique({ where: { assignmentId: id } })).toMatchObject({ measureOnly: true });
});

test("assigning a clip that was abandoned, or meant for someone who has left, adds no place", async () => {
  const study = await newStudy(clips(2));
  const { projectId, itemIds, lead, annotator } = study;
  const [leaver, heir] = [await personIn(projectId, "annotator"), await personIn(projectId, "annotator")];
  const { id: assignmentId } = await claim(annotator, projectId);
  await db().slot.update({ where: { assignmentId }, data: { freeAt: new Date(0) } });
  await assignClips(lead, projectId, { itemIds: [itemIds[1]], userId: leaver.id, measureOnly: false });
  await db().membership.deleteMany({ where: { userId: leaver.id } });

  await assignClips(lead, projectId, { itemIds, userId: heir.id, measureOnly: false });
  expect(await db().slot.findMany({ where: { projectId } })).toMatchObject(
    Array(2).fill({ forUserId: heir.id }),
  );
});

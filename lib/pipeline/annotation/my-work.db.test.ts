import { expect, test } from "vitest";
import { db } from "@/lib/platform/database/client";
import type { Change } from "@/lib/protocols/edit";
import type { Actor } from "@/lib/team/access";
import { FULL_CHAIN } from "@/testing/chains";
import { approveAll, claim, newStudy, personIn, send, verifyNext } from "@/testing/study";
import type { AssignmentView } from "./assignment";
import { reserveNext } from "./claim";
import { listMyWork } from "./my-work";
import { startRevision } from "./revise";
import { submit } from "./submit";

const SKIP: Change = { type: "skip", reason: "No sound" };

async function rowsOf(actor: Actor, projectId: string) {
  return (await listMyWork(actor, projectId, {})).rows;
}

function activity({ answers }: AssignmentView, activeMs: number): Change {
  return { type: "activity", episodeId: answers.annotations[0].id, activeMs, anchorPlayed: false };
}

test("each clip that a person began has one row, the latest first; one fetched ahead has none", async () => {
  const { projectId, annotator, lead } = await newStudy({
    a: [FULL_CHAIN],
    b: [FULL_CHAIN],
    c: [FULL_CHAIN, FULL_CHAIN],
    d: [FULL_CHAIN],
  });
  await verifyNext(annotator, projectId);
  await send(annotator, await claim(annotator, projectId), SKIP);
  const begun = await claim(annotator, projectId);
  const episodeId = begun.answers.annotations[1].id;
  await send(annotator, begun, activity(begun, 4000), {
    type: "rejectEpisode",
    episodeId,
    reason: "A repeat",
  });
  expect((await reserveNext(annotator, projectId)).assignment?.clip.key).toBe("d");

  expect(await rowsOf(annotator, projectId)).toMatchObject([
    { key: "c", state: "leased", action: "continue", assignmentId: begun.id, chains: 1, activeMs: 4000 },
    { key: "b", state: "skipped", action: "take_back", skipReason: "No sound" },
    { key: "a", state: "submitted", action: "reopen", builtOn: null, chains: 1 },
  ]);
  expect(await rowsOf(lead, projectId)).toEqual([]);
});

test("a skipped or lapsed clip can be taken back only while nobody else has it", async () => {
  const { projectId, annotator, lead } = await newStudy();
  await claim(annotator, projectId);
  await db().slot.updateMany({ where: { projectId }, data: { freeAt: new Date(0) } });
  const taken = await claim(lead, projectId);
  expect(await rowsOf(annotator, projectId)).toMatchObject([{ state: "expired", action: null }]);
  await send(lead, taken, SKIP);
  expect(await rowsOf(annotator, projectId)).toMatchObject([{ state: "expired", action: "take_back" }]);
  await verifyNext(await personIn(projectId, "annotator"), projectId);
  expect(await rowsOf(lead, projectId)).toMatchObject([{ state: "skipped", action: null }]);
});

test("a revision takes the clip's row until it is discarded, and its time adds up", async () => {
  const { projectId, annotator, itemIds } = await newStudy();
  const first = await verifyNext(annotator, projectId);
  await db().annotation.updateMany({ where: { assignmentId: first.id }, data: { activeMs: 1000 } });
  const revision = await startRevision(annotator, itemIds[0]);
  await send(annotator, revision, activity(revision, 500));
  expect(await rowsOf(annotator, projectId)).toMatchObject([
    { assignmentId: revision.id, action: "continue", activeMs: 1500 },
  ]);
  await send(annotator, revision, SKIP);
  expect(await rowsOf(annotator, projectId)).toMatchObject([{ assignmentId: first.id, action: "reopen" }]);
});

test("someone else's decision or revision ends reopening, in the list and in fact; one's own does not", async () => {
  const { projectId, annotator, lead, itemIds } = await newStudy({
    a: [FULL_CHAIN],
    b: [FULL_CHAIN],
    c: [FULL_CHAIN],
  });
  await verifyNext(annotator, projectId);
  await approveAll(annotator, projectId);
  await verifyNext(annotator, projectId);
  await approveAll(lead, projectId);
  await verifyNext(annotator, projectId);
  await submit(lead, (await startRevision(lead, itemIds[2])).id);

  expect(await rowsOf(annotator, projectId)).toMatchObject([
    { key: "c", builtOn: "combined", action: null },
    { key: "b", builtOn: "validated", action: null },
    { key: "a", builtOn: null, action: "reopen" },
  ]);
  const tries = await Promise.allSettled(itemIds.map((itemId) => startRevision(annotator, itemId)));
  expect(tries.map(({ status }) => status)).toEqual(["fulfilled", "rejected", "rejected"]);
});

test("a lead may reopen what others have built on", async () => {
  const { projectId, annotator, lead } = await newStudy();
  await verifyNext(lead, projectId);
  await approveAll(annotator, projectId);
  expect(await rowsOf(lead, projectId)).toMatchObject([{ builtOn: "validated", action: "reopen" }]);
});

test("paging gives every clip once, even those of one instant", async () => {
  const { projectId, annotator, itemIds } = await newStudy(
    Object.fromEntries(Array.from({ length: 60 }, (_, n) => [`clip ${n}`, null])),
  );
  const createdAt = new Date();
  await db().assignment.createMany({
    data: itemIds.map((itemId) => ({ itemId, userId: annotator.id, createdAt })),
  });
  const first = await listMyWork(annotator, projectId, {});
  const second = await listMyWork(annotator, projectId, { after: first.next! });
  expect(second.next).toBeNull();
  expect([...first.rows, ...second.rows].map(({ itemId }) => itemId).sort()).toEqual(itemIds.toSorted());
});

import { randomUUID } from "node:crypto";
import { expect, test } from "vitest";
import { db, transaction } from "@/lib/platform/database/client";
import type { Change } from "@/lib/protocols/edit";
import type { Actor } from "@/lib/team/access";
import {
  acceptances,
  claim,
  handIn,
  newStudy,
  personIn,
  send,
  SMALL_CHAIN,
  verdictOn,
} from "@/testing/study";
import { storeDrafts } from "../drafting/store-drafts";
import { getAssignment } from "./assignment";
import { claimNext, reserveNext, startAssignment } from "./claim";
import { saveEdits } from "./save-edits";

const SKIP: Change = { type: "skip", reason: "Unsure" };

function studyOf(...clips: string[]) {
  return newStudy(Object.fromEntries(clips.map((clip) => [clip, [SMALL_CHAIN]])));
}

async function reserve(actor: Actor, projectId: string) {
  return (await reserveNext(actor, projectId)).assignment!;
}

function redraft(itemId: string) {
  const drafts = {
    source: "file",
    author: "again",
    roster: [],
    episodes: [{ values: SMALL_CHAIN }],
  } as const;
  return transaction((tx) => storeDrafts(tx, itemId, drafts));
}

test("a reserved clip is not begun until it is started or edited, and nobody else fetches it ahead", async () => {
  const { projectId, lead, annotator } = await studyOf("a", "b");
  const begun = () => db().item.count({ where: { projectId, begunAt: { not: null } } });
  const [mine, theirs] = [await reserve(annotator, projectId), await reserve(lead, projectId)];
  expect([mine.clip.key, theirs.clip.key, await begun()]).toEqual(["a", "b", 0]);
  expect((await reserve(annotator, projectId)).id).toBe(mine.id);

  expect(await startAssignment(annotator, mine.id)).toMatchObject({ state: "leased" });
  await send(lead, theirs, verdictOn(theirs, "subject", { kind: "accepted" }));
  expect(await begun()).toBe(2);
});

test("a claim takes someone's reserved clip last, and they can then not begin it", async () => {
  const { projectId, lead, annotator } = await studyOf("a", "b");
  const reserved = await reserve(annotator, projectId);
  expect((await claim(lead, projectId)).clip.key).toBe("b");
  expect((await claim(await personIn(projectId, "annotator"), projectId)).clip.key).toBe("a");
  await expect(startAssignment(annotator, reserved.id)).rejects.toMatchObject({ code: "conflict" });
  expect(await getAssignment(annotator, reserved.id)).toMatchObject({ state: "released" });
});

test("fetching ahead never takes a begun clip, even with its lease run out", async () => {
  const { projectId, lead, annotator } = await studyOf("a");
  await claim(annotator, projectId);
  await db().slot.updateMany({ where: { projectId }, data: { freeAt: new Date(0) } });
  expect(await reserveNext(lead, projectId)).toEqual({ assignment: null });
});

test.each([
  ["fetching ahead", reserve],
  ["a claim", claim],
])("new drafts end a reservation, and %s gets the new ones", async (_name, ask) => {
  const { projectId, annotator, itemIds } = await studyOf("a");
  const stale = await reserve(annotator, projectId);
  expect(await redraft(itemIds[0])).toBe("stored");
  expect(await ask(annotator, projectId)).toMatchObject({ drafter: { name: "again" } });
  await expect(startAssignment(annotator, stale.id)).rejects.toMatchObject({ code: "conflict" });
  expect(await handIn(annotator, stale, ...acceptances(stale))).toMatchObject({ overtaken: true });
});

test("when many reserve, claim, edit and submit at once, each clip is verified once", async () => {
  const { projectId } = await studyOf(..."abcdefghij");
  async function work(person: Actor): Promise<void> {
    for (;;) {
      const { assignment } = await claimNext(person, projectId);
      if (!assignment) return;
      await Promise.all([
        reserveNext(person, projectId),
        handIn(person, assignment, ...acceptances(assignment)),
      ]);
    }
  }
  const people = await Promise.all(Array.from({ length: 6 }, () => personIn(projectId, "annotator")));
  await Promise.all(people.map(work));

  const taken = await db().assignment.findMany({
    where: { item: { projectId }, state: { not: "released" } },
  });
  expect(taken.map(({ kind, state }) => `${kind} ${state}`)).toEqual(Array(10).fill("normal submitted"));
  expect(new Set(taken.map(({ itemId }) => itemId)).size).toBe(10);
  expect(await db().resolution.count({ where: { episode: { projectId } } })).toBe(10);
});

test("of a reserver's first edit and someone's claim at once, one gets the clip", async () => {
  const { projectId, lead, annotator } = await studyOf("a");
  const reserved = await reserve(annotator, projectId);
  await Promise.all([send(annotator, reserved, ...acceptances(reserved)), claimNext(lead, projectId)]);
  const leased = await db().assignment.findMany({ where: { item: { projectId }, state: "leased" } });
  expect(await db().slot.findMany({ where: { projectId } })).toMatchObject(
    leased.map(({ id }) => ({ assignmentId: id })),
  );
});

test("a skipped clip goes to others, and can be taken back with its work while nobody has it", async () => {
  const { projectId, lead, annotator } = await studyOf("a");
  const mine = await claim(annotator, projectId);
  await send(annotator, mine, verdictOn(mine, "subject", { kind: "accepted" }), SKIP);
  expect(await db().assignment.findUnique({ where: { id: mine.id } })).toMatchObject({
    skipReason: "Unsure",
  });
  expect(await claimNext(annotator, projectId)).toMatchObject({ why: "skipped" });

  const theirs = await claim(lead, projectId);
  await expect(startAssignment(annotator, mine.id)).rejects.toMatchObject({ code: "conflict" });
  await send(lead, theirs, SKIP);
  expect(await startAssignment(annotator, mine.id)).toMatchObject({
    state: "leased",
    answers: { annotations: [{ verdicts: { subject: { kind: "accepted" } } }] },
  });
});

test("a skip of a reserved clip that arrives twice at once leaves it skipped", async () => {
  const { projectId, annotator } = await studyOf("a");
  const { id } = await reserve(annotator, projectId);
  const edits = [{ id: randomUUID(), change: SKIP }];
  await Promise.all([1, 2, 3].map(() => saveEdits(annotator, id, edits)));
  expect(await getAssignment(annotator, id)).toMatchObject({ state: "skipped" });
});

test("a clip that one tab skipped and another submits is verified, where nobody took it", async () => {
  const { projectId, annotator } = await studyOf("a");
  const mine = await claim(annotator, projectId);
  expect(await handIn(annotator, mine, ...acceptances(mine), SKIP)).toEqual({ status: "applied" });
  expect(await claimNext(annotator, projectId)).toMatchObject({ why: "all_done" });
});

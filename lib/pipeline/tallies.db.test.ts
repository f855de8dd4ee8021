import { expect, test } from "vitest";
import { MANY } from "@/lib/formats/count";
import { db, transaction } from "@/lib/platform/database/client";
import { FULL_CHAIN } from "@/testing/chains";
import { approveAll, claim, newStudy, pairsOf, verifyNext } from "@/testing/study";
import { getOverview } from "./overview/overview";
import { listReviews } from "./review/queue";
import { storeChoice } from "./screening/store";
import { readTallies } from "./tallies";

function addClips(projectId: string, keys: string[]) {
  return db().item.createManyAndReturn({ data: keys.map((key) => ({ projectId, key, state: "ready" })) });
}

const numbered = (prefix: string, length: number) => Array.from({ length }, (_, n) => `${prefix}${n}`);

test("the counts follow each change at once, and none that was rolled back", async () => {
  const { projectId, lead, annotator, itemIds } = await newStudy({ a: [FULL_CHAIN], b: [FULL_CHAIN] });
  const overview = () => getOverview(lead, projectId);
  await verifyNext(annotator, projectId);
  await approveAll(lead, projectId);
  expect(await overview()).toMatchObject({ drafts: 2, verified: 1, qa: { pending: 0, approved: 7 } });

  const screen = (keep: boolean) =>
    transaction((tx) => storeChoice(tx, { projectId, itemIds, keep, by: "lead" }));
  await screen(false);
  expect((await overview()).stages).toMatchObject({ verified: 1, queued: 0, screened_out: 1 });
  await screen(true);
  const undone = transaction(async (tx) => {
    await tx.item.deleteMany({ where: { projectId } });
    throw new Error("Undone");
  });
  await expect(undone).rejects.toThrow("Undone");
  expect((await overview()).stages).toMatchObject({ verified: 1, queued: 1, screened_out: 0 });

  await db().item.delete({ where: { id: itemIds[0] } });
  expect(await overview()).toMatchObject({ items: 1, drafts: 1, verified: 0, qa: { approved: 0 } });
});

test("an annotator's progress counts the places that are filled, among those that there are", async () => {
  const { projectId, annotator, itemIds } = await newStudy({
    a: [FULL_CHAIN],
    b: [FULL_CHAIN],
    c: [FULL_CHAIN],
  });
  const progress = async () => (await claim(annotator, projectId)).progress;
  expect(await progress()).toEqual({ done: 0, total: 3 });
  await verifyNext(annotator, projectId);
  expect(await progress()).toEqual({ done: 1, total: 3 });
  await db().item.delete({ where: { id: itemIds[0] } });
  expect(await progress()).toEqual({ done: 0, total: 2 });
});

test("readers who sum up the parts at once lose none, and wait for no writer", async () => {
  const { projectId } = await newStudy({});
  await addClips(projectId, numbered("early", 300));
  const count = async () => (await readTallies(projectId))("items.undrafted");
  await transaction(async (tx) => {
    await tx.item.create({ data: { projectId, key: "late", state: "ready" } });
    expect(await Promise.all([count(), count(), count()])).toEqual([300, 300, 300]);
  });
  expect(await count()).toBe(301);
  expect(await db().tally.count({ where: { projectId } })).toBeLessThan(5);
});

test("what is open to one person is counted up to a limit, and the project's own counts in full", async () => {
  const { projectId, lead, annotator } = await newStudy();
  await verifyNext(annotator, projectId);
  const [{ id, ...pair }] = await pairsOf(projectId);
  await db().qaPair.createMany({ data: numbered("T", MANY).map((key) => ({ ...pair, key: `more ${key}` })) });
  const clips = await addClips(projectId, numbered("clip", MANY + 1));
  const slots = clips.flatMap(({ id: itemId }) =>
    [0, 1].map((n) => ({ itemId, n, projectId, freeAt: new Date(0) })),
  );
  await db().slot.createMany({ data: slots });
  expect(await getOverview(lead, projectId)).toMatchObject({
    items: MANY + 2,
    qa: { pending: MANY + 7 },
    claimable: MANY,
    toValidate: MANY,
  });
});

test("each part of the review queue pages in its order, through ties, and is counted", async () => {
  const { projectId, lead } = await newStudy({});
  const clips = await addClips(projectId, numbered("clip", 165));
  const reviews = await db().review.createManyAndReturn({
    data: clips.map(({ id: itemId }, n) => ({
      projectId,
      itemId,
      reason: "disputed",
      isOpen: n < 110 ? true : null,
      episodes: n < 55 ? 1 : 0,
      severity: (n % 4) / 3,
    })),
  });
  const inOrder = reviews.toSorted((a, b) => (a.id < b.id ? -1 : 1));
  const open = inOrder.filter(({ isOpen }) => isOpen).sort((a, b) => b.severity - a.severity);
  const expected = {
    open: open.filter(({ episodes }) => episodes > 0),
    waiting: open.filter(({ episodes }) => episodes === 0),
    settled: inOrder.filter(({ isOpen }) => !isOpen).reverse(),
  };
  for (const show of ["open", "waiting", "settled"] as const) {
    const first = await listReviews(lead, projectId, { show });
    const last = await listReviews(lead, projectId, { show, after: first.next! });
    expect([...first.rows, ...last.rows].map(({ id }) => id)).toEqual(expected[show].map(({ id }) => id));
    expect(last).toMatchObject({ next: null, counts: { open: 55, waiting: 55, settled: 55 } });
  }
  expect((await getOverview(lead, projectId)).stages).toMatchObject({ in_review: 110, undrafted: 55 });
});

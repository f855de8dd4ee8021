import { expect, test } from "vitest";
import { db } from "@/lib/platform/database/client";
import { FULL_CHAIN } from "@/testing/chains";
import { claim, newStudy, send, verifyNext } from "@/testing/study";
import { reserveNext } from "../annotation/claim";
import { listItemRefs, listItems } from "./item-list";
import { getOverview } from "./overview";

test("the list and the counts put each clip at the same stage, with why it is stuck", async () => {
  const { projectId, lead, annotator, itemIds } = await newStudy({
    a: [FULL_CHAIN],
    b: [FULL_CHAIN],
    c: [FULL_CHAIN],
    d: null,
  });
  await verifyNext(annotator, projectId);
  await claim(annotator, projectId);
  const steps = {
    create: { key: itemIds[3], itemId: itemIds[3], state: "failed" as const, message: "The model refused." },
  };
  await db().run.create({ data: { projectId, kind: "draft", state: "finished", steps } });

  expect((await listItems(lead, projectId, {})).items).toMatchObject([
    { key: "a", stage: "verified", drafts: 1, verified: 1, annotator: "annotator", note: null },
    { key: "b", stage: "in_progress", verified: 0 },
    { key: "c", stage: "queued", annotator: null },
    { key: "d", stage: "undrafted", drafts: 0, failures: { draft: "The model refused.", convert: null } },
  ]);
  expect((await listItems(lead, projectId, { stage: "queued" })).items).toMatchObject([{ key: "c" }]);
  expect(await listItemRefs(lead, projectId, { only: "failures" })).toEqual([
    { id: itemIds[3], stage: "undrafted" },
  ]);
  expect(await getOverview(annotator, projectId)).toEqual({
    items: 4,
    stages: {
      converting: 0,
      failed: 0,
      screened_out: 0,
      undrafted: 1,
      queued: 1,
      in_progress: 1,
      in_review: 0,
      verified: 1,
      unsuitable: 0,
    },
    drafts: 3,
    verified: 1,
    qa: { pending: 7, approved: 0, rejected: 0 },
    claimable: 2,
    toTakeBack: 0,
    toValidate: 7,
    toReview: 0,
    drafting: null,
  });
});

test("a skipped clip shows who skipped it and why, and only they must take it back", async () => {
  const { projectId, lead, annotator } = await newStudy();
  const assignment = await claim(annotator, projectId);
  const episodeId = assignment.answers.annotations[0].id;
  await send(
    annotator,
    assignment,
    { type: "activity", episodeId, activeMs: 9000, anchorPlayed: false },
    { type: "skip", reason: "No sound" },
  );

  expect((await listItems(lead, projectId, {})).items).toMatchObject([
    { annotator: null, activeMs: 9000, skips: [{ who: "annotator", reason: "No sound" }] },
  ]);
  expect(await getOverview(annotator, projectId)).toMatchObject({ claimable: 0, toTakeBack: 1 });
  expect(await getOverview(lead, projectId)).toMatchObject({ claimable: 1, toTakeBack: 0 });
  await claim(lead, projectId);
  expect(await getOverview(annotator, projectId)).toMatchObject({ claimable: 0, toTakeBack: 0 });
});

test("a clip that was only fetched ahead is nobody's, and anyone can still claim it", async () => {
  const { projectId, lead, annotator } = await newStudy();
  await reserveNext(annotator, projectId);
  expect((await listItems(lead, projectId, {})).items).toMatchObject([
    { stage: "queued", annotator: null, skips: [] },
  ]);
  expect((await getOverview(annotator, projectId)).claimable).toBe(1);
  await send(lead, await claim(lead, projectId), { type: "skip", reason: "Later" });
  expect(await getOverview(annotator, projectId)).toMatchObject({ claimable: 1, toTakeBack: 0 });
});

test("paging gives every clip once", async () => {
  const { projectId, lead } = await newStudy(
    Object.fromEntries(Array.from({ length: 60 }, (_, n) => [`clip ${n}`, null])),
  );
  const first = await listItems(lead, projectId, {});
  const second = await listItems(lead, projectId, { after: first.next! });
  expect(second.next).toBeNull();
  expect([...first.items, ...second.items]).toHaveLength(60);
  expect(new Set([...first.items, ...second.items].map(({ key }) => key)).size).toBe(60);
});

test("a search finds ids and the latest subtitles of any language, and takes every character as text", async () => {
  const { projectId, lead, itemIds } = await newStudy({ a_1: null, ab1: null, Élan: null });
  const subtitle = (clip: number, language: string, version: number, text: string) =>
    db().track.create({
      data: {
        itemId: itemIds[clip],
        language,
        version,
        fileName: "x.srt",
        cues: [{ start: 2, end: 3, text }],
      },
    });
  const keys = async (filter: object) =>
    (await listItems(lead, projectId, filter)).items.map(({ key }) => key);
  await subtitle(0, "en", 1, "I am 100% sure");
  await subtitle(1, "en", 1, "1000 times");
  await subtitle(1, "zh", 1, "我真的很生气");
  await db().item.update({ where: { id: itemIds[2] }, data: { metadata: { split: " Test" } } });

  expect(await keys({ q: "A_1" })).toEqual(["a_1"]);
  expect(await keys({ q: "100%" })).toEqual(["a_1"]);
  expect(await keys({ q: "éLAN" })).toEqual(["Élan"]);
  expect(await keys({ q: "100", stage: "queued" })).toEqual([]);
  expect(await keys({ only: "no_subtitles" })).toEqual(["Élan"]);
  expect(await keys({ metadata: "split:test" })).toEqual(["Élan"]);
  expect(await listItems(lead, projectId, { q: "生气" })).toMatchObject({
    total: 1,
    items: [{ key: "ab1", line: { start: 2, before: "我真的很", match: "生气" } }],
  });
  await subtitle(0, "en", 2, "I am certain");
  expect(await keys({ q: "sure" })).toEqual([]);
  expect(await keys({ q: "certain" })).toEqual(["a_1"]);
});

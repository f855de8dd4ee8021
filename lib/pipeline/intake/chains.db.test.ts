import path from "node:path";
import { expect, test } from "vitest";
import { db, transaction } from "@/lib/platform/database/client";
import { OPERATOR } from "@/lib/team/access";
import { annotatorOf, markBegun, projectWithClips } from "@/testing/intake";
import { makeVideo, scratchFolder } from "@/testing/make-video";
import { storeDrafts } from "../drafting/store-drafts";
import { importChains } from "./chains";

const video = makeVideo(path.join(scratchFolder(), "a.mp4"));

const chain = (id: string, clip: string, { subject = "[Ann]", polarity = "Negative", end = 1 } = {}) => ({
  chain_id: id,
  clip,
  anchor: { start: 0, end },
  "1_condition": { subject },
  "2_affect": { affective_state: { polarity } },
  source: { z: 1e21, a: [0.1, "x\0y"] },
});
const fileOf = (chains: unknown[]) => ({
  fileName: "in/chains.jsonl",
  bytes: Buffer.from(chains.map((line) => JSON.stringify(line)).join("\n")),
});
const send = (projectId: string, ...chains: unknown[]) => importChains(OPERATOR, projectId, fileOf(chains));

async function drafts(projectId: string): Promise<string[]> {
  const episodes = await db().episode.findMany({
    where: { projectId, current: true },
    include: { item: true, draft: true },
    orderBy: [{ item: { key: "asc" } }, { position: "asc" }],
  });
  return episodes.map(({ item, key, draft }) => `${item.key} ${key} ${Object(draft?.values).subject}`);
}

test("chains find their clip in any case or by its file's name, and offer it with a roster", async () => {
  const projectId = await projectWithClips(video, "dinner", "untouched");
  const report = await send(
    projectId,
    chain("1", "DINNER"),
    chain("2", "videos/dinner.mp4", { subject: "[Bo]" }),
  );
  expect(report).toEqual({ added: 2, replaced: 0, unchanged: 0, problems: [] });
  const offered = await db().item.findMany({
    where: { projectId, slots: { some: {} } },
    include: { draftRun: { include: { roster: true } } },
  });
  const roster = { people: [{ label: "[Ann]" }, { label: "[Bo]" }] };
  expect(offered).toMatchObject([
    { key: "dinner", draftRun: { source: "file", author: "chains.jsonl", roster } },
  ]);
});

test("the same file, sent three times at once, is stored once", async () => {
  const projectId = await projectWithClips(video, "a");
  const reports = await Promise.all([1, 2, 3].map(() => send(projectId, chain("1", "a"), chain("2", "a"))));
  expect(reports.map(({ added, unchanged }) => `${added}+${unchanged}`).sort()).toEqual([
    "0+2",
    "0+2",
    "2+0",
  ]);
  expect(await db().episode.count({ where: { projectId } })).toBe(2);
});

test("a new id joins the earlier chains, and changed content replaces its chain in place", async () => {
  const projectId = await projectWithClips(video, "a");
  await send(projectId, chain("1", "a"), chain("2", "a"));
  const report = await send(projectId, chain("3", "a"), chain("1", "a", { subject: "[Bo]" }));
  expect(report).toMatchObject({ added: 2, replaced: 1, unchanged: 0 });
  expect(await drafts(projectId)).toEqual(["a 1 [Bo]", "a 2 [Ann]", "a 3 [Ann]"]);
});

test("a model's drafts are replaced, with a warning", async () => {
  const projectId = await projectWithClips(video, "a");
  const { id } = await db().item.findFirstOrThrow({ where: { projectId } });
  await transaction((tx) =>
    storeDrafts(tx, id, { source: "model", author: "M", roster: [], episodes: [{ values: {} }] }),
  );
  const { problems } = await send(projectId, chain("1", "a"));
  expect(problems).toMatchObject([
    { severity: "warning", message: expect.stringContaining("1 chain that M") },
  ]);
  expect(await drafts(projectId)).toEqual(["a 1 [Ann]"]);
});

test("a begun clip is left alone: what differs is listed, and what does not is unchanged", async () => {
  const projectId = await projectWithClips(video, "a");
  await send(projectId, chain("1", "a"), chain("2", "a"));
  await markBegun(projectId);
  const begun = { severity: "error", message: expect.stringContaining("has begun") };
  expect(
    await send(projectId, chain("1", "a"), chain("2", "a", { subject: "[Bo]" }), chain("3", "a")),
  ).toMatchObject({
    added: 0,
    unchanged: 1,
    problems: [
      { ...begun, line: 2 },
      { ...begun, line: 3 },
    ],
  });
  expect(await drafts(projectId)).toEqual(["a 1 [Ann]", "a 2 [Ann]"]);
});

test("an unknown clip, a taken id and a bad line are errors with their lines, and the rest is kept", async () => {
  const projectId = await projectWithClips(video, "a", "b");
  await send(projectId, chain("1", "a"));
  const { problems } = await send(projectId, chain("9", "%"), chain("1", "b"), 7, chain("2", "b"));
  expect(problems).toMatchObject(
    ['no clip "%"', 'the clip "a" already has this id', "Expected a chain"].map((cause, at) => ({
      severity: "error",
      file: "in/chains.jsonl",
      line: at + 1,
      message: expect.stringContaining(cause),
    })),
  );
  expect(await drafts(projectId)).toEqual(["a 1 [Ann]", "b 2 [Ann]"]);
});

test("of two imports that give one id to different clips, one is told so", async () => {
  const projectId = await projectWithClips(video, "a", "b");
  const reports = await Promise.all(["a", "b"].map((clip) => send(projectId, chain("1", clip))));
  expect(reports.map(({ added, problems }) => `${added}+${problems.length}`).sort()).toEqual(["0+1", "1+0"]);
});

test("a broken rule is a warning and an unknown label an error, and both drafts are stored", async () => {
  const projectId = await projectWithClips(video, "a");
  expect(
    await send(projectId, chain("1", "a", { end: 99 }), chain("2", "a", { polarity: "Postive" })),
  ).toMatchObject({
    added: 2,
    problems: [
      { severity: "warning", line: 1, field: "anchor" },
      { severity: "error", line: 2, field: "polarity", message: expect.stringContaining("Postive") },
    ],
  });
});

test("a file with no chain is refused by name, and so is an annotator", async () => {
  const projectId = await projectWithClips(video, "a");
  await expect(send(projectId)).rejects.toThrow("in/chains.jsonl: No chain could be read");
  const annotator = await annotatorOf(projectId);
  await expect(importChains(annotator, projectId, fileOf([chain("1", "a")]))).rejects.toThrow("Only a lead");
});

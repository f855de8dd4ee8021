import { readFileSync } from "node:fs";
import path from "node:path";
import { beforeEach, expect, test } from "vitest";
import { config } from "@/lib/platform/config";
import { db, transaction } from "@/lib/platform/database/client";
import { OPERATOR } from "@/lib/team/access";
import { withoutFfmpeg } from "@/testing/make-video";
import { storeDrafts } from "../drafting/store-drafts";
import { createProject } from "../projects";
import { createSampleProject } from "./sample";
import { addVideo } from "./videos";

const samples = path.join(config.programFolder, "samples");
const chainCount = readFileSync(path.join(samples, "drafts.jsonl"), "utf8").trim().split("\n").length;

async function expectWholeSample(projectId: string) {
  const items = await db().item.findMany({ where: { projectId }, include: { draftRun: true } });
  const draftRun = { author: "the sample's model-labelled drafts" };
  const whole = { state: "ready", trackId: expect.any(String), openedAt: expect.any(Date), draftRun };
  expect(items).toMatchObject([whole, whole, whole]);
  expect(await db().episode.count({ where: { projectId } })).toBe(chainCount);
  expect(await db().review.findMany({ where: { projectId } })).toMatchObject([{ episodes: 1, disputes: 4 }]);
  expect(await db().qaPair.count({ where: { projectId } })).toBeGreaterThan(0);
}

beforeEach(async () => {
  await db().project.deleteMany();
});

test("two clicks make one whole sample, without ffmpeg", async () => {
  const [first, second] = await withoutFfmpeg(() =>
    Promise.all([createSampleProject(OPERATOR), createSampleProject(OPERATOR)]),
  );
  expect(first).toMatchObject({ id: second.id, name: "Sample", isSample: true });
  await expectWholeSample(first.id);
});

test("a sample that was cut off after its first video is completed", async () => {
  const { id } = await createProject(OPERATOR, { name: "Sample", isSample: true });
  const bytes = readFileSync(path.join(samples, "clips", "the-gift.mp4"));
  await addVideo(OPERATOR, id, { fileName: "the-gift.mp4", bytes });
  await createSampleProject(OPERATOR);
  await expectWholeSample(id);
});

test("asking again does not undo a model's drafts", async () => {
  await createSampleProject(OPERATOR);
  const { id } = await db().item.findFirstOrThrow();
  await transaction((tx) => storeDrafts(tx, id, { source: "model", author: "M", roster: [], episodes: [] }));
  await createSampleProject(OPERATOR);
  expect(await db().draftRun.findFirst({ where: { offeredOn: { id } } })).toMatchObject({ author: "M" });
});

test("a user's own project named Sample is left alone", async () => {
  const own = await createProject(OPERATOR, { name: "sample" });
  expect((await createSampleProject(OPERATOR)).name).toBe("Sample 2");
  expect(await db().item.count({ where: { projectId: own.id } })).toBe(0);
});

test("only an admin creates the sample", async () => {
  await expect(createSampleProject({ id: "x", name: "X", isAdmin: false })).rejects.toThrow("Only an admin");
});

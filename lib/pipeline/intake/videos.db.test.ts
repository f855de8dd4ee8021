import { readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { config } from "@/lib/platform/config";
import { db } from "@/lib/platform/database/client";
import { probeVideo } from "@/lib/platform/media/probe";
import { OPERATOR } from "@/lib/team/access";
import { annotatorOf, projectWithClips } from "@/testing/intake";
import { makeVideo, scratchFolder, withoutFfmpeg } from "@/testing/make-video";
import { servedFile } from "@/testing/served-file";
import { convertItem } from "./convert";
import { playableVideo } from "./playback";
import { addVideo } from "./videos";

const folder = scratchFolder();
const mp4 = makeVideo(path.join(folder, "a.mp4"));
const other = makeVideo(path.join(folder, "b.mp4"), { sound: "" });
const avi = makeVideo(path.join(folder, "c.avi"));
const never = new AbortController().signal;

const add = (projectId: string, fileName: string, file: string | Uint8Array) =>
  addVideo(OPERATOR, projectId, { fileName, bytes: typeof file === "string" ? readFileSync(file) : file });
const itemsOf = (projectId: string) => db().item.findMany({ where: { projectId } });
const storedFiles = () => readdirSync(config.mediaFolder, { recursive: true });

test("a video that browsers play is ready at once without ffmpeg, and is not yet offered", async () => {
  const projectId = await projectWithClips(mp4);
  const report = await withoutFfmpeg(() => add(projectId, "season 1/007.MP4", mp4));
  expect(report).toMatchObject({ added: 1, clip: "007", state: "ready", runId: undefined, problems: [] });
  expect(await itemsOf(projectId)).toMatchObject([{ fileName: "007.MP4", openedAt: null }]);
  expect(
    readFileSync(await servedFile(playableVideo(OPERATOR, report.itemId))).equals(readFileSync(mp4)),
  ).toBe(true);
});

test("the same video, sent at once in any letter case, is one clip", async () => {
  const projectId = await projectWithClips(mp4);
  const names = ["Été_1.mp4", "été_1.mp4", "ÉTÉ_1.mp4", "Été_1.mp4"];
  const reports = await Promise.all(names.map((name) => add(projectId, name, mp4)));
  expect(reports.map(({ added }) => added).sort()).toEqual([0, 0, 0, 1]);
  expect((await add(projectId, "été-1.mp4", mp4)).added).toBe(1);
  expect(await itemsOf(projectId)).toHaveLength(2);
});

test("a refused file leaves no clip and no bytes", async () => {
  const projectId = await projectWithClips(mp4, "a");
  const before = storedFiles();
  await expect(add(projectId, "A.mp4", other)).rejects.toThrow(/^A\.mp4: .*different video as the clip "a"/);
  await expect(add(projectId, "e.mp4", new Uint8Array())).rejects.toThrow("e.mp4: This file is empty.");
  await expect(add(projectId, ".mp4", other)).rejects.toThrow("is empty. Rename");
  await expect(add(projectId, "a\0b.mp4", other)).rejects.toThrow("control character");
  const file = { fileName: "big.mp4", bytes: readFileSync(other) };
  await expect(addVideo(OPERATOR, projectId, { ...file, size: 8 * 1024 ** 3 + 1 })).rejects.toThrow("8 GB");
  await expect(addVideo(OPERATOR, projectId, { ...file, size: 1_000_000 })).rejects.toThrow("Only a part");
  expect(storedFiles()).toEqual(before);
  expect(await itemsOf(projectId)).toHaveLength(1);
});

test("an annotator can neither import nor watch a clip that they were not given", async () => {
  const projectId = await projectWithClips(mp4, "a");
  const annotator = await annotatorOf(projectId);
  const forbidden = { code: "forbidden" };
  const file = { fileName: "b.mp4", bytes: readFileSync(mp4) };
  await expect(addVideo(annotator, projectId, file)).rejects.toMatchObject(forbidden);
  await expect(playableVideo(annotator, (await itemsOf(projectId))[0]!.id)).rejects.toMatchObject(forbidden);
});

test("without ffmpeg a video fails with the install command, and importing it again converts it", async () => {
  const projectId = await projectWithClips(mp4);
  expect(await withoutFfmpeg(() => add(projectId, "c.avi", avi))).toMatchObject({
    added: 0,
    state: "failed",
    problems: [{ severity: "error", file: "c.avi", message: expect.stringContaining("Install it with: ") }],
  });

  const { itemId, state, runId } = await add(projectId, "c.avi", avi);
  expect([state, runId]).toEqual(["converting", expect.any(String)]);
  expect(await add(projectId, "c.avi", avi)).toMatchObject({ unchanged: 1, runId });
  await expect(playableVideo(OPERATOR, itemId)).rejects.toThrow("still being converted");

  await expect(convertItem(itemId, AbortSignal.abort())).rejects.toMatchObject({ name: "AbortError" });
  expect(await itemsOf(projectId)).toMatchObject([{ state: "converting" }]);

  await convertItem(itemId, never);
  expect(await itemsOf(projectId)).toMatchObject([{ state: "ready", failure: null }]);
  expect(await probeVideo(await servedFile(playableVideo(OPERATOR, itemId)))).toMatchObject({
    hasAudio: true,
  });
});

test("a clip that an interrupted import left without a run gets one", async () => {
  const projectId = await projectWithClips(mp4);
  const { runId } = await add(projectId, "c.avi", avi);
  await db().run.delete({ where: { id: runId } });
  const again = await add(projectId, "c.avi", avi);
  expect(await db().step.findMany({ where: { itemId: again.itemId } })).toMatchObject([{ state: "waiting" }]);
});

test("a video that ffmpeg cannot read fails with the cause, and another may take its place", async () => {
  const projectId = await projectWithClips(mp4);
  const { itemId } = await add(projectId, "x.mp4", Buffer.alloc(5000, "\0\x07junk"));
  await expect(convertItem(itemId, never)).rejects.toMatchObject({ code: "invalid" });
  expect(await itemsOf(projectId)).toMatchObject([
    { state: "failed", failure: expect.stringContaining("video") },
  ]);
  expect(await add(projectId, "x.mp4", mp4)).toMatchObject({ added: 1, itemId, state: "ready" });
});

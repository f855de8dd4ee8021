import fs from "node:fs";
import path from "node:path";
import { afterEach, expect, test, vi } from "vitest";
import { db } from "@/lib/platform/database/client";
import { extractFrames } from "@/lib/platform/media/frames";
import { probeVideo } from "@/lib/platform/media/probe";
import { mediaPath } from "@/lib/platform/media/storage";
import { OPERATOR } from "@/lib/team/access";
import { addSubtitles, annotatorOf, projectWithClips } from "@/testing/intake";
import { ffmpeg, makeVideo, scratchFolder, withoutFfmpeg } from "@/testing/make-video";
import { servedFile } from "@/testing/served-file";
import { loadClip } from "../clip";
import { changeProject } from "../projects";
import { requireStored } from "../release/stored-release";
import { convertItem, retryClips } from "./convert";
import { playableVideo, posterOf } from "./playback";
import { keepVideo, storeVideo } from "./videos";

const folder = scratchFolder();
const at = (name: string) => path.join(folder, name);
const never = new AbortController().signal;
const srt = (text: string) => `1\n00:00:01,000 --> 00:00:01,800\n${text}\n`;

const newProject = () => projectWithClips("");
const sent = (file: string) => ({ fileName: path.basename(file), bytes: fs.readFileSync(file) });
const itemOf = (id: string) => db().item.findUniqueOrThrow({ where: { id }, include: { playable: true } });
const clipOf = async (id: string) => loadClip(db(), await itemOf(id));
/** Each pitch gives other bytes, since the tests share a store. */
const tone = (name: string, pitch: number, options: string[] = []) =>
  makeVideo(at(name), { sound: `sine=f=${pitch}:d=2`, options });

afterEach(() => void vi.unstubAllEnvs());

function withSubtitles(name: string, codec: string): string {
  fs.writeFileSync(at("de.srt"), srt("Grüß dich"));
  fs.writeFileSync(at("en.srt"), srt("Hello"));
  ffmpeg([
    ...[tone("bare.mp4", 200), at("de.srt"), at("en.srt")].flatMap((file) => ["-i", file]),
    ...["-map", "0", "-map", "1", "-map", "2", "-c", "copy", "-c:s", codec, "-movflags", "+faststart"],
    ...["-metadata:s:s:0", "language=ger", "-metadata:s:s:1", "language=eng", at(name)],
  ]);
  return at(name);
}

test("one stored video gives many cuts, each with its own part of the subtitles, and a rerun adds none", async () => {
  const projectId = await newProject();
  const film = await keepVideo(sent(withSubtitles("film.mkv", "ass")));
  const late = { key: "late", cut: { start: 0.5 }, metadata: { scene: "home" } };
  const { itemId } = await storeVideo(projectId, film, late);
  const early = await storeVideo(projectId, film, { key: "early", cut: { start: 0, end: 0.5 } });
  for (const id of [itemId, early.itemId]) await convertItem(id, never);

  expect(await clipOf(early.itemId)).toMatchObject({ duration: expect.closeTo(0.5, 1), tracks: [] });
  expect((await clipOf(itemId)).tracks).toMatchObject([
    { language: "en", cues: [{ start: expect.closeTo(0.5, 1), text: "Hello" }] },
    { language: "de", cues: [{ text: "Grüß dich" }] },
  ]);
  const again = await storeVideo(projectId, film, { ...late, metadata: { split: "test" } });
  expect(again).toMatchObject({ itemId, unchanged: 1, state: "ready" });
  expect(await itemOf(itemId)).toMatchObject({
    originalHash: film.hash,
    metadata: { scene: "home", split: "test" },
  });

  const cutting = (key: string, start: number, end?: number) =>
    storeVideo(projectId, film, { key, cut: { start, end } });
  await expect(cutting("late", 0.6)).rejects.toThrow("another stretch of this video");
  await expect(cutting("x", 9)).rejects.toThrow("starts at 9 s, but the video ends at 2.");
  await expect(cutting("x", 1, 1)).rejects.toThrow("is not after its start");
  await expect(cutting("../x", 1)).rejects.toThrow("has a slash");
  expect((await cutting("x", 1, 60)).problems).toMatchObject([{ severity: "warning" }]);
});

test("an MP4 with subtitles inside is served as it is, and a file beside it wins", async () => {
  const projectId = await newProject();
  const { itemId } = await storeVideo(projectId, sent(withSubtitles("talk.mp4", "mov_text")));
  const beside = { fileName: "talk.de.srt", bytes: Buffer.from(srt("Servus")), clip: "talk", language: "de" };
  await addSubtitles(OPERATOR, projectId, beside);
  await convertItem(itemId, never);
  const { originalHash, playableHash } = await itemOf(itemId);
  expect(playableHash).toBe(originalHash);
  expect((await clipOf(itemId)).tracks.map(({ cues }) => cues[0].text)).toEqual(["Servus", "Hello"]);

  const first = await storeVideo(projectId, sent(at("talk.mp4")), { key: "again" });
  await convertItem(first.itemId, never);
  await addSubtitles(OPERATOR, projectId, { ...beside, fileName: "again.srt", clip: "again", language: "" });
  expect((await clipOf(first.itemId)).tracks[0].cues[0].text).toBe("Servus");
});

test("an upload is moved, kept as the original, and remuxed once for all its clips", async () => {
  const movePath = tone("upload.mp4", 300, ["-movflags", "-faststart"]);
  const again = sent(movePath);
  const { itemId } = await storeVideo(await newProject(), { fileName: "a.mp4", movePath });
  expect(fs.existsSync(movePath)).toBe(false);
  const twin = await storeVideo(await newProject(), again);
  for (const id of [itemId, twin.itemId]) await convertItem(id, never);

  const { originalHash, playableHash } = await itemOf(itemId);
  expect(fs.readFileSync(mediaPath(originalHash!)).equals(again.bytes)).toBe(true);
  expect(playableHash).not.toBe(originalHash);
  expect(await itemOf(twin.itemId)).toMatchObject({ playableHash });
  expect(await withoutFfmpeg(async () => storeVideo(await newProject(), again))).toMatchObject({
    state: "ready",
  });
});

test("a linked file stays where it is, is not served once it has moved or changed, and can be imported again", async () => {
  const projectId = await newProject();
  const linkPath = tone("linked.mp4", 400);
  const original = sent(linkPath);
  const { itemId } = await storeVideo(projectId, { fileName: "linked.mp4", linkPath });
  const served = async () => fs.realpathSync(await servedFile(playableVideo(OPERATOR, itemId)));
  expect(await served()).toBe(fs.realpathSync(linkPath));

  fs.renameSync(linkPath, at("moved.mp4"));
  await expect(served()).rejects.toThrow("linked.mp4 is no longer where it was");
  await storeVideo(projectId, { fileName: "linked.mp4", linkPath: at("moved.mp4") });
  expect(await served()).toBe(fs.realpathSync(at("moved.mp4")));

  fs.writeFileSync(at("moved.mp4"), Buffer.alloc(original.bytes.length));
  await expect(served()).rejects.toThrow("moved.mp4 has changed since it was imported");
  await expect(posterOf(OPERATOR, itemId)).rejects.toThrow("has changed");
  const released = {
    path: "videos/a.mp4",
    sha256: (await itemOf(itemId)).playableHash!,
    bytes: original.bytes.length,
  };
  await expect(requireStored([released])).rejects.toThrow("has changed");
  await storeVideo(projectId, original);
  expect(fs.readFileSync(await served()).equals(original.bytes)).toBe(true);
  expect(fs.readFileSync(at("moved.mp4")).every((byte) => byte === 0)).toBe(true);
});

test("light copies are made for clips old and new, and only the player is given them", async () => {
  const noisy = makeVideo(at("noisy.mp4"), {
    picture: "color=s=800x600:r=5:d=0.6,noise=alls=60:allf=t",
    sound: "",
  });
  const projectId = await newProject();
  const { itemId } = await storeVideo(projectId, sent(noisy));
  const before = await itemOf(itemId);
  await changeProject(OPERATOR, projectId, { lightCopies: true });
  expect(await db().step.count({ where: { itemId, state: "waiting" } })).toBe(1);
  expect((await clipOf(itemId)).videoUrl).toMatch(/video$/);

  await convertItem(itemId, never);
  expect((await clipOf(itemId)).videoUrl).toMatch(/video\?copy=light$/);
  expect(await probeVideo(await servedFile(playableVideo(OPERATOR, itemId, "light")))).toMatchObject({
    height: 480,
  });
  expect((await playableVideo(OPERATOR, itemId)).hash).toBe(before.originalHash);

  const small = await storeVideo(projectId, sent(tone("small.mp4", 500)));
  expect(small.state).toBe("converting");
  await convertItem(small.itemId, never);
  const { playable } = await itemOf(small.itemId);
  expect(playable!.lightHash).toBe(playable!.hash);

  await changeProject(OPERATOR, projectId, { lightCopies: false });
  expect((await clipOf(itemId)).videoUrl).toMatch(/video$/);
});

test("a poster and a model's frames are made once", async () => {
  const { itemId } = await storeVideo(await newProject(), sent(tone("still.mp4", 600)));
  const file = await playableVideo(OPERATOR, itemId);
  const both = () =>
    Promise.all([posterOf(OPERATOR, itemId), extractFrames(file, { duration: 2, count: 3, size: 32 })]);
  await expect(withoutFfmpeg(() => posterOf(OPERATOR, itemId))).rejects.toThrow("not installed");
  const [poster, frames] = await both();
  expect([poster.toString("hex", 0, 2), frames.map(({ time }) => time)]).toEqual(["ffd8", [0.333, 1, 1.667]]);
  expect(await withoutFfmpeg(both)).toEqual([poster, frames]);
});

test("a lead retries a failed clip of their own project", async () => {
  const projectId = await newProject();
  const file = sent(tone("old.avi", 700));
  const { itemId } = await withoutFfmpeg(() => storeVideo(projectId, file));
  await expect(retryClips(await annotatorOf(projectId), projectId, [itemId])).rejects.toMatchObject({
    code: "forbidden",
  });
  expect(await retryClips(OPERATOR, await newProject(), [itemId])).toEqual({ retried: 0, runIds: [] });
  expect(await retryClips(OPERATOR, projectId, [itemId])).toEqual({
    retried: 1,
    runIds: [expect.any(String)],
  });
  await convertItem(itemId, never);
  expect(await itemOf(itemId)).toMatchObject({ state: "ready", failure: null });
});

test.each(["long.mp4", "long.avi"])(
  "%s is refused at once where it lasts longer than the limit",
  async (name) => {
    const file = sent(makeVideo(at(name), { picture: "color=s=16x16:r=1:d=3700", sound: "" }));
    vi.stubEnv("UNDERTONE_MAX_VIDEO_HOURS", "1");
    await expect(storeVideo(await newProject(), file)).rejects.toThrow(
      `${name}: A video may last 1 hour at most, and this one lasts 62 minutes.`,
    );
  },
);

import path from "node:path";
import { expect, test } from "vitest";
import { db } from "@/lib/platform/database/client";
import { OPERATOR } from "@/lib/team/access";
import { addSubtitles, annotatorOf, markBegun, projectWithClips } from "@/testing/intake";
import { makeVideo, scratchFolder } from "@/testing/make-video";

const video = makeVideo(path.join(scratchFolder(), "a.mp4"));

const srt = (language: string, text = "Hello", start = "00:00:00") => ({
  clip: "A",
  fileName: `a.${language}.srt`,
  language,
  bytes: Buffer.from(`1\n${start},500 --> ${start},900\n${text}\n`),
});
const mainTrack = async (projectId: string) =>
  (await db().item.findFirstOrThrow({ where: { projectId }, include: { track: true } })).track;

test("the same cues are stored once, also when sent together; other cues are a new version", async () => {
  const projectId = await projectWithClips(video, "a");
  const reports = await Promise.all(
    ["en", "EN", "eng"].map((tag) => addSubtitles(OPERATOR, projectId, srt(tag))),
  );
  expect(reports.map(({ added }) => added).sort()).toEqual([0, 0, 1]);
  await addSubtitles(OPERATOR, projectId, srt("en", "Goodbye"));
  expect(await mainTrack(projectId)).toMatchObject({ version: 2, cues: [{ text: "Goodbye" }] });
  expect(await db().track.count({ where: { item: { projectId } } })).toBe(2);
});

test("importing a file again keeps an annotator's fixed track as the main one", async () => {
  const projectId = await projectWithClips(video, "a");
  await addSubtitles(OPERATOR, projectId, srt("en"));
  const { itemId, language, fileName } = (await mainTrack(projectId))!;
  const fixed = await db().track.create({
    data: {
      itemId,
      language,
      fileName,
      version: 2,
      isFixed: true,
      cues: [{ start: 0, end: 1, text: "Hullo" }],
    },
  });
  await db().item.update({ where: { id: itemId }, data: { trackId: fixed.id } });

  expect(await addSubtitles(OPERATOR, projectId, srt("en"))).toMatchObject({ added: 0, unchanged: 1 });
  expect(await mainTrack(projectId)).toMatchObject({ id: fixed.id });
  await addSubtitles(OPERATOR, projectId, srt("en", "Goodbye"));
  expect(await mainTrack(projectId)).toMatchObject({ version: 3, isFixed: false });
});

test.each([
  [["de", "", "en-GB", "en"], "en"],
  [["de", "", "en-GB"], "en-GB"],
  [["ru", "", "de"], ""],
  [["ru", "de", "fr"], "de"],
])("of %j the main track is %j, whichever comes first", async (languages, main) => {
  for (const order of [languages, languages.toReversed()]) {
    const projectId = await projectWithClips(video, "a");
    for (const language of order) await addSubtitles(OPERATOR, projectId, srt(language));
    expect((await mainTrack(projectId))?.language).toBe(main);
  }
});

test("a begun clip takes a first main track, and then keeps it", async () => {
  const projectId = await projectWithClips(video, "a");
  await markBegun(projectId);
  await addSubtitles(OPERATOR, projectId, srt("de"));
  const { problems } = await addSubtitles(OPERATOR, projectId, srt("en"));
  expect(problems).toMatchObject([{ file: "a.en.srt", message: expect.stringContaining("has begun") }]);
  expect((await mainTrack(projectId))?.language).toBe("de");
});

test("subtitles that run far past the video are stored with a warning", async () => {
  const report = await addSubtitles(
    OPERATOR,
    await projectWithClips(video, "a"),
    srt("en", "Late", "00:10:00"),
  );
  expect(report).toMatchObject({
    added: 1,
    problems: [{ message: expect.stringContaining("starts at 10:00") }],
  });
});

test("a file that cannot be used is refused by name, and nothing is stored", async () => {
  const projectId = await projectWithClips(video, "a");
  const add = (change: object) => addSubtitles(OPERATOR, projectId, { ...srt("en"), ...change });
  await expect(add({ clip: "b" })).rejects.toThrow('a.en.srt: The project has no clip "b"');
  await expect(add({ language: "no such" })).rejects.toThrow("not a language tag");
  await expect(add({ bytes: Buffer.from("notes") })).rejects.toThrow(
    "a.en.srt: This is neither SRT nor WebVTT",
  );
  await expect(add({ bytes: new Uint8Array(20 * 1024 ** 2 + 1) })).rejects.toThrow("20 MB");
  await expect(addSubtitles(await annotatorOf(projectId), projectId, srt("en"))).rejects.toThrow(
    "Only a lead",
  );
  expect(await mainTrack(projectId)).toBeNull();
});

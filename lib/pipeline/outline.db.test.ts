import { readdirSync } from "node:fs";
import path from "node:path";
import { expect, test, vi } from "vitest";
import { decodePeaks, loudestBetween } from "@/lib/formats/peaks";
import { config } from "@/lib/platform/config";
import { db } from "@/lib/platform/database/client";
import { runFfmpeg } from "@/lib/platform/media/ffmpeg";
import { OPERATOR } from "@/lib/team/access";
import { annotatorOf, projectWithClips } from "@/testing/intake";
import { ffmpeg, makeVideo, scratchFolder, withoutFfmpeg } from "@/testing/make-video";
import { outlineOf } from "./outline";

vi.mock("@/lib/platform/media/ffmpeg", { spy: true });

const folder = scratchFolder();
const at = (name: string) => path.join(folder, name);

async function itemOf(file: string) {
  const projectId = await projectWithClips(file, "a");
  return db().item.findFirstOrThrow({ where: { projectId } });
}

/** The level in the middle of each second, in tenths of the loudest. */
async function levelsOf(file: string, seconds: number): Promise<number[]> {
  const peaks = decodePeaks((await outlineOf(OPERATOR, (await itemOf(file)).id)).peaks!);
  return Array.from({ length: seconds }, (_, second) =>
    Math.round(loudestBetween(peaks, second + 0.2, second + 0.8) / 25.5),
  );
}

test("peaks show when a clip is loud, and how loud", async () => {
  const sound = "aevalsrc='sin(2*PI*440*t)*(0.4*between(t,1,2)+0.2*between(t,9,10))':d=11";
  const file = makeVideo(at("beeps.mp4"), { picture: "color=s=32x32:r=5:d=11", sound });
  expect(await levelsOf(file, 11)).toEqual([0, 10, 0, 0, 0, 0, 0, 0, 0, 5, 0]);
});

test("sound that starts late stays in step with the picture", async () => {
  const picture = ["-f", "lavfi", "-i", "color=s=32x32:r=5:d=4"];
  ffmpeg([...picture, "-itsoffset", "2", "-f", "lavfi", "-i", "sine=d=1", at("late.webm")]);
  expect((await levelsOf(at("late.webm"), 4)).map((level) => level > 5)).toEqual([false, false, true, false]);
});

test.each([
  ["ntsc.mp4", 30000 / 1001],
  ["film.webm", 24],
])("%s has its frame rate read without ffmpeg, and no sound is no failure", async (name, rate) => {
  const { id } = await itemOf(makeVideo(at(name), { picture: `color=s=32x32:r=${rate}:d=5`, sound: "" }));
  expect(await withoutFfmpeg(() => outlineOf(OPERATOR, id))).toMatchObject({
    frameRate: expect.closeTo(rate, 2),
    peaks: null,
    failure: null,
  });
});

test("requests at once share one ffmpeg, and later ones need none", async () => {
  const { id } = await itemOf(makeVideo(at("shared.mp4"), { sound: "sine=f=300:d=2" }));
  vi.mocked(runFfmpeg).mockClear();
  const [first] = await Promise.all([1, 2, 3, 4].map(() => outlineOf(OPERATOR, id)));
  expect(await outlineOf(OPERATOR, id)).toEqual(first);
  expect(runFfmpeg).toHaveBeenCalledOnce();
  expect(readdirSync(path.join(config.mediaFolder, "incoming"))).toEqual([]);
});

test("without ffmpeg it says so, and installing ffmpeg is enough", async () => {
  const { id } = await itemOf(makeVideo(at("plain.mp4")));
  expect(await withoutFfmpeg(() => outlineOf(OPERATOR, id))).toMatchObject({
    frameRate: 10,
    peaks: null,
    failure: expect.stringContaining("ffmpeg is not installed"),
  });
  expect(await outlineOf(OPERATOR, id)).toMatchObject({ peaks: { perSecond: 100 }, failure: null });
});

test("an annotator gets no outline of a clip that they were not given", async () => {
  const { id, projectId } = await itemOf(makeVideo(at("private.mp4")));
  await expect(outlineOf(await annotatorOf(projectId), id)).rejects.toThrow("has not been given to you");
});

import path from "node:path";
import { expect, test } from "vitest";
import { ffmpeg, makeVideo, scratchFolder } from "@/testing/make-video";
import { extractFrames, type Frame } from "./frames";

const folder = scratchFolder();
const at = (name: string) => path.join(folder, name);

/** A video that tells the time: it is four levels of grey brighter every second. */
const clock = (seconds: number) => `color=s=64x48:r=5:d=${seconds},geq=lum='20+4*floor(T)':cb=128:cr=128`;

function secondsShown(frames: Frame[]): number[] {
  const toGrey = ["-vf", "scale=2:2:out_range=tv", "-pix_fmt", "yuv420p", "-f", "rawvideo", "-"];
  const jpegs = Buffer.concat(frames.map(({ jpeg }) => jpeg));
  const pixels = ffmpeg(["-f", "image2pipe", "-c:v", "mjpeg", "-i", "-", ...toGrey], jpegs);
  return frames.map((_, index) => Math.abs(Math.round((pixels[index * 6]! - 20) / 4)));
}

function sidesOf({ jpeg }: Frame): number[] {
  const bytes = Buffer.from(jpeg);
  const header = bytes.indexOf(Buffer.from([0xff, 0xc0]));
  return [bytes.readUInt16BE(header + 7), bytes.readUInt16BE(header + 5)];
}

const long = makeVideo(at("long.mp4"), { picture: clock(50), sound: "" });

test.each([1, 4, 8, 256])("each of %i frames shows the time that it is labelled with", async (count) => {
  const frames = await extractFrames(long, { duration: 50, count, size: 32 });
  expect(frames).toHaveLength(count);
  expect(frames[0]?.time).toBeCloseTo(25 / count, 2);
  expect(frames.at(-1)?.time).toBeCloseTo(50 - 25 / count, 2);
  expect(secondsShown(frames)).toEqual(frames.map(({ time }) => Math.floor(time)));
});

test.each([2, 16])("where the sound outlasts the picture, there are still %i frames", async (count) => {
  const file = makeVideo(at("short.mp4"), { picture: clock(4), sound: "sine=d=20:r=8000" });
  const frames = await extractFrames(file, { duration: 20, count, size: 32 });
  expect(secondsShown(frames)).toEqual(frames.map(({ time }) => Math.min(3, Math.floor(time))));
});

test.each([
  ["64x48", 1, [100, 75]],
  ["48x96", 1, [50, 100]],
  ["48x48", 2, [100, 50]],
])("the longer side of %s, with pixels %i wide, is the size asked for", async (sides, sar, expected) => {
  const file = makeVideo(at("shape.mp4"), { picture: `testsrc=s=${sides}:d=1,setsar=${sar}`, sound: "" });
  expect((await extractFrames(file, { duration: 1, count: 1, size: 100 })).map(sidesOf)).toEqual([expected]);
});

test("the same request gives the same bytes", async () => {
  const file = makeVideo(at("moving.mp4"));
  const request = { duration: 2, count: 8, size: 96 };
  expect(await extractFrames(file, request)).toEqual(await extractFrames(file, request));
});

import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { ffmpeg, makeVideo, scratchFolder } from "@/testing/make-video";
import { LIGHT } from "./encoding";
import { readLayout } from "./layout";
import { probeVideo } from "./probe";
import { longestKeyframeGap, readContents } from "./streams";
import { transcode } from "./transcode";

const folder = scratchFolder();
const at = (name: string) => path.join(folder, name);
const copy = at("copy");

/** Each frame's brightness tells its number, up to 50 and round again. */
const counting = (seconds: number) =>
  `color=s=32x32:r=25:d=${seconds},geq=lum='24+4*mod(N,50)':cb=128:cr=128`;
const beepAt = (time: number, seconds: number) => `aevalsrc='sin(2*PI*880*t)*gte(t,${time})':d=${seconds}`;

function pixelsOf(file: string, filter: string): number[] {
  return [...ffmpeg(["-i", file, "-vf", `extractplanes=y,${filter}`, "-f", "rawvideo", "-"])];
}

const frameNumbersOf = (file: string) =>
  pixelsOf(file, "scale=1:1").map((luma) => Math.round((luma - 24) / 4));

function beepTimeOf(file: string): number {
  const resample = ["-af", "aresample=8000:async=1:first_pts=0", "-ac", "1"];
  const samples = ffmpeg(["-i", file, ...resample, "-f", "u8", "-"]);
  return samples.findIndex((sample) => sample > 160) / 8000;
}

/** Of the encoded packets, so it is the same only where a stream was copied. */
const packetsHash = (file: string, stream: "v" | "a") =>
  ffmpeg(["-i", file, "-map", `0:${stream}:0`, "-c", "copy", "-f", "md5", "-"]).toString();

test.each([
  ["indexed.mkv", ["-g", "100"]],
  ["late-start.ts", ["-c:v", "libx264", "-g", "100", "-output_ts_offset", "100"]],
])("a cut from %s has just its frames, and its sound in step", async (name, options) => {
  const file = makeVideo(at(name), { picture: counting(28), sound: beepAt(25.5, 28), options });
  await transcode(file, copy, { cut: { start: 25.12, end: 26 } });
  expect(frameNumbersOf(copy)).toEqual(Array.from({ length: 22 }, (_, index) => 28 + index));
  expect(beepTimeOf(copy)).toBeCloseTo(0.38, 1);
  await expect(transcode(file, copy, { cut: { start: 30 } })).rejects.toThrow("the video ends at 28.");
});

test("a varying frame rate becomes steady, and a cut begins with the frame then on screen", async () => {
  const picture = `${counting(4)},select='not(between(n,11,79))'`;
  const file = makeVideo(at("screen.mkv"), { picture, sound: "" });
  await transcode(file, copy, { cut: { start: 3, end: 3.32 } });
  expect(frameNumbersOf(copy)).toEqual([10, 10, 10, 10, 10, 30, 31, 32]);
});

test.each([
  ["ac3.mkv", ["-c:a", "ac3"], { v: true, a: false }],
  ["mpeg4.mov", ["-c:v", "mpeg4"], { v: false, a: true }],
  ["far-keyframes.mkv", ["-c:a", "aac", "-g", "999", "-sc_threshold", "0"], { v: false, a: true }],
])("of %s, what is fit is copied", async (name, options, copied) => {
  const file = makeVideo(at(name), { picture: counting(7), options: ["-g", "50", ...options] });
  await transcode(file, copy);
  const isCopied = (stream: "v" | "a") => packetsHash(file, stream) === packetsHash(copy, stream);
  expect({ v: isCopied("v"), a: isCopied("a") }).toEqual(copied);
  expect(await longestKeyframeGap(copy, (await readContents(copy)).picture!)).toBeLessThanOrEqual(2);
});

test.each([
  ["index-last.mp4", ["-movflags", "-faststart"], "helpful"],
  ["fragmented.mp4", ["-movflags", "frag_keyframe+empty_moov"], "helpful"],
  ["late-start.mp4", ["-output_ts_offset", "5"], "needed"],
  ["recorded-live.webm", ["-c:v", "libvpx", "-live", "1"], "needed"],
])("%s is repacked with its picture untouched", async (name, options, remux) => {
  const file = makeVideo(at(name), { options });
  const playable = (await probeVideo(file))!;
  expect(await readLayout(file, playable.contentType)).toEqual({ remux, mayHaveSubtitles: false });
  expect(await transcode(file, copy, { playable })).toEqual({ ...playable, duration: expect.closeTo(2, 0) });
  expect(await readLayout(copy, playable.contentType)).toMatchObject({ remux: "needless" });
  expect(packetsHash(copy, "v")).toBe(packetsHash(file, "v"));
});

test("an unfinished download that was padded with zeros is not taken for a shorter video", async () => {
  const padded = (name: string) => {
    const bytes = readFileSync(makeVideo(at(name), { picture: "testsrc=s=64x48:r=10:d=8", sound: "" }));
    writeFileSync(at(name), bytes.fill(0, Math.floor(bytes.length * 0.6)));
    return at(name);
  };
  await expect(probeVideo(padded("padded.mp4"))).rejects.toThrow("cut short");
  await expect(transcode(padded("padded.mkv"), copy)).rejects.toThrow("cut short");
});

test("an interlaced, anamorphic broadcast becomes progressive with square pixels", async () => {
  // Alternate frames are dark and light, so woven together they are all comb.
  const picture = "color=s=48x48:r=50:d=1,geq=lum='40+160*mod(N,2)':cb=128:cr=128,tinterlace=4,setsar=4/3";
  const file = makeVideo(at("dvd.mpg"), {
    picture,
    options: ["-c:v", "mpeg2video", "-flags", "+ildct+ilme"],
  });
  expect(await transcode(file, copy)).toMatchObject({ width: 64, height: 48 });
  const comb = (video: string) => {
    const [upper, lower] = pixelsOf(video, "crop=1:2:20:20");
    return Math.abs(upper - lower);
  };
  expect(comb(file)).toBeGreaterThan(100);
  expect(comb(copy)).toBeLessThan(20);
});

test("10 bits and a high dynamic range are brought down", async () => {
  const colours = ["-color_trc", "arib-std-b67", "-color_primaries", "bt2020", "-colorspace", "bt2020nc"];
  await transcode(makeVideo(at("phone.mov"), { options: ["-pix_fmt", "yuv420p10le", ...colours] }), copy);
  const { picture } = await readContents(copy);
  const canMapTones = execFileSync("ffmpeg", ["-v", "quiet", "-filters"]).includes("zscale");
  expect(picture).toMatchObject({
    pix_fmt: "yuv420p",
    color_transfer: canMapTones ? "bt709" : "arib-std-b67",
  });
});

test("cover art is not the picture, and the default track is the sound", async () => {
  const sources = ["color=s=200x200:d=0.04", counting(2), "sine=d=2", beepAt(1, 2)];
  ffmpeg([
    ...sources.flatMap((source) => ["-f", "lavfi", "-i", source]),
    ...sources.flatMap((_, index) => ["-map", String(index)]),
    ...["-c:v:0", "mjpeg", "-disposition:v:0", "attached_pic", "-c:v:1", "mpeg4"],
    ...["-disposition:a:0", "0", "-disposition:a:1", "default", at("film.mp4")],
  ]);
  expect(await transcode(at("film.mp4"), copy)).toMatchObject({ width: 32, height: 32 });
  expect(beepTimeOf(copy)).toBeCloseTo(1, 1);
  expect(readFileSync(copy).includes("covr")).toBe(false);
});

test.each([
  ["1280x720", 854, 480],
  ["720x1280", 480, 854],
  ["320x240", 320, 240],
])("the light copy of %s is %i by %i", async (size, width, height) => {
  const file = makeVideo(at("large.mp4"), { picture: `color=s=${size}:r=5:d=0.4`, sound: "" });
  expect(await transcode(file, copy, { quality: LIGHT })).toMatchObject({ width, height, hasAudio: false });
});

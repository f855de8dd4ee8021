import { readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { makeVideo, scratchFolder, withoutFfmpeg } from "@/testing/make-video";
import { probeVideo } from "./probe";

const folder = scratchFolder();
const at = (name: string) => path.join(folder, name);

test.each([
  ["h264.mp4", "video/mp4", []],
  ["fragmented.mp4", "video/mp4", ["-movflags", "frag_keyframe+empty_moov"]],
  ["vp9.webm", "video/webm", []],
  ["recorded-live.webm", "video/webm", ["-c:v", "libvpx", "-live", "1"]],
])("%s plays as it is, and is probed without ffmpeg", async (name, contentType, options) => {
  const file = makeVideo(at(name), { options });
  expect(await withoutFfmpeg(() => probeVideo(file))).toEqual({
    contentType,
    duration: expect.closeTo(2, 0),
    width: 64,
    height: 48,
    hasAudio: true,
  });
});

test.each([
  ["10-bit.mp4", ["-pix_fmt", "yuv420p10le"]],
  ["444.mp4", ["-pix_fmt", "yuv444p"]],
  ["ac3.mp4", ["-c:a", "ac3"]],
  ["mpeg4.mp4", ["-c:v", "mpeg4"]],
  ["really-mkv.mp4", ["-f", "matroska"]],
  ["old.avi", []],
  ["broadcast.ts", []],
])("%s needs converting", async (name, options) => {
  expect(await probeVideo(makeVideo(at(name), { options }))).toBeUndefined();
});

test.each([
  ["index-last.mp4", ["-movflags", "-faststart"]],
  ["index-first.mp4", ["-movflags", "+faststart"]],
  ["cut.webm", []],
  ["cut.mkv", []],
  ["cut.avi", []],
])("%s is refused wherever it is cut", async (name, options) => {
  const whole = readFileSync(makeVideo(at(name), { options }));
  for (const share of [0.01, 0.1, 0.5, 0.95]) {
    writeFileSync(at(name), whole.subarray(0, Math.floor(whole.length * share)));
    await expect(probeVideo(at(name))).rejects.toThrow("cut short");
  }
});

test.each([
  ["", "This file is empty."],
  ["My notes on the clip.\n", "This is a text file, not a video."],
  ["<!DOCTYPE html><title>404</title>", "web page"],
  ["version https://git-lfs.github.com/spec/v1\n", "git lfs pull"],
])("%j named .mp4 has its own message", async (text, message) => {
  writeFileSync(at("text.mp4"), text);
  await expect(probeVideo(at("text.mp4"))).rejects.toThrow(message);
});

test("no sound is fine, and no picture is not", async () => {
  expect(await probeVideo(makeVideo(at("silent.mp4"), { sound: "" }))).toMatchObject({ hasAudio: false });
  await expect(probeVideo(makeVideo(at("radio.mp4"), { picture: "" }))).rejects.toThrow("no picture");
});

import { readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { ffmpeg, makeVideo, scratchFolder, withoutFfmpeg } from "@/testing/make-video";
import { ffmpegVersion, hasFfmpeg, runFfmpeg } from "./ffmpeg";
import { probeVideo } from "./probe";
import { transcode } from "./transcode";

const folder = scratchFolder();
const at = (name: string) => path.join(folder, name);
const input = makeVideo(at("clip.mp4"));
const decode = { input, after: ["-f", "null", "-"], timeLimitSeconds: 60 };
const endless = { ...decode, before: ["-stream_loop", "-1"] };

test("without ffmpeg there is no version, and a call says how to install it", async () => {
  expect([hasFfmpeg(), await ffmpegVersion()]).toEqual([true, expect.stringMatching(/\d/)]);
  await withoutFfmpeg(async () => {
    expect([hasFfmpeg(), await ffmpegVersion()]).toEqual([false, undefined]);
    await expect(runFfmpeg(decode)).rejects.toThrow(/not installed\. Install it with: .+/);
  });
});

test("a playlist cannot make ffmpeg open the file that it names", async () => {
  writeFileSync(at("list"), "ffconcat version 1.0\nfile clip.mp4\n");
  expect(ffmpeg(["-i", at("list"), "-f", "md5", "-"]).toString()).toContain("MD5=");
  await expect(runFfmpeg({ ...decode, input: at("list") })).rejects.toThrow("not a video file");
});

test("ffmpeg is stopped at its time limit, and when its work is called off", async () => {
  await expect(runFfmpeg({ ...endless, timeLimitSeconds: 0.2 })).rejects.toThrow("was stopped after");
  const signal = AbortSignal.timeout(200);
  await expect(runFfmpeg({ ...endless, signal })).rejects.toMatchObject({ name: "TimeoutError" });
});

test("a failure gives ffmpeg's cause without the server's paths", async () => {
  writeFileSync(at("noise"), readFileSync(input).subarray(0, 500));
  await expect(runFfmpeg({ ...decode, input: at("noise") })).rejects.toThrow(
    /^ffmpeg could not read this video: [^/]+$/,
  );
});

test("a converted copy is upright and playable, with its index first", async () => {
  const options = ["-pix_fmt", "yuv444p", "-c:a", "pcm_s16le"];
  const flat = makeVideo(at("flat.mov"), { picture: "testsrc=s=63x47:r=10:d=2", options });
  const sideways = readFileSync(flat);
  // A quarter turn, written into the track's matrix: ffmpeg's own option for it differs between versions.
  const matrix = sideways.indexOf("tkhd") + 44;
  for (const [index, value] of [0, 1, 0, -1, 0].entries())
    sideways.writeInt32BE(value << 16, matrix + index * 4);
  writeFileSync(at("sideways.mov"), sideways);

  await transcode(at("sideways.mov"), at("copy"));
  const video = await probeVideo(at("copy"));
  expect(video).toMatchObject({ contentType: "video/mp4", width: 48, height: 64, hasAudio: true });
  const copy = readFileSync(at("copy"));
  expect(copy.readInt32BE(copy.indexOf("tkhd") + 44)).toBe(1 << 16);
  expect(copy.indexOf("moov")).toBeLessThan(copy.indexOf("mdat"));
});

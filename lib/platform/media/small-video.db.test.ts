import { readFileSync } from "node:fs";
import path from "node:path";
import { expect, it } from "vitest";
import { runFfmpeg } from "./ffmpeg";
import { probeVideo } from "./probe";
import { videoWithin } from "./small-video";
import { keepBytes, mediaPath, withTemporaryFile } from "./storage";

const SAMPLE = path.join(import.meta.dirname, "../../../samples/clips/closing-time.mp4");

it("gives the video itself where it fits, then a smaller copy with sound, and then says why not", async () => {
  const bytes = await withTemporaryFile(async (file) => {
    const after = ["-t", "3", "-vf", "scale=320:180", "-preset", "ultrafast", "-crf", "0", "-f", "mp4", file];
    await runFfmpeg({ input: SAMPLE, after, timeLimitSeconds: 120 });
    return readFileSync(file);
  });
  const clip = { hash: (await keepBytes([bytes])).hash, contentType: "video/mp4", duration: 3 };
  expect(bytes.equals((await videoWithin(clip, bytes.length)).video)).toBe(true);

  const { video, isCopy } = await videoWithin(clip, 50_000);
  expect([isCopy, video.length <= 50_000]).toEqual([true, true]);
  expect(await probeVideo(mediaPath((await keepBytes([video])).hash))).toMatchObject({
    hasAudio: true,
    width: 320,
  });
  await expect(videoWithin(clip, 20_000)).rejects.toThrow("Send frames instead");
});

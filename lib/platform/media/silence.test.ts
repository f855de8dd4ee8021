import path from "node:path";
import { expect, test } from "vitest";
import { makeVideo, scratchFolder } from "@/testing/make-video";
import { measureSilence } from "./silence";

const folder = scratchFolder();
const TONE = "sin(2*PI*440*t)";

test.each([
  ["no signal", "aevalsrc=0:d=2", 1],
  ["a tone at -54 dB", `aevalsrc=0.002*${TONE}:d=2`, 1],
  ["a tone at -46 dB", `aevalsrc=0.005*${TONE}:d=2`, 0],
  ["channels that would cancel out in mono", `aevalsrc=0.5*${TONE}|-0.5*${TONE}:d=2`, 0],
  ["a track that ends after a quarter", `aevalsrc=0.5*${TONE}:d=0.5`, 0.75],
  ["a blip of 40 ms", `aevalsrc='0.5*${TONE}*between(t,1.001,1.039)':d=2`, 0.98],
])("the silent share of %s", async (name, sound, share) => {
  const file = makeVideo(path.join(folder, `${name}.mov`), { sound, options: ["-c:a", "pcm_s16le"] });
  expect(await measureSilence(file, 2)).toBeCloseTo(share, 6);
});

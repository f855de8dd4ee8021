import { expect, test } from "vitest";
import { pairOf, readAs } from "@/testing/expression";
import type { Values } from "../field";
import { measure, measureChannels, pointValues } from "./metrics";
import type { Prompt } from "./prompts";
import type { RatedVideo } from "./rating";

const [weak, strong] = pairOf("all-nine");
const [weakOf7, strongOf7] = pairOf("seven", { notApplicable: ["X1", "X2"] });

function video(prompt: Prompt, ...ratings: Values[]): RatedVideo {
  return { generator: "g", prompt, hasAudio: true, ratings };
}

function mute(rated: RatedVideo): RatedVideo {
  return { ...rated, hasAudio: false };
}

const near = (percent: number) => expect.closeTo(percent, 9);

test("four videos, worked out on paper", () => {
  const videos = [
    video(weak, readAs("weak", "C1 C2 V1 A1")),
    video(strong, readAs("strong", "C1 C2 V1 V2 V3 V4")),
    video(weakOf7, readAs("strong", "C1 A1")),
    video(strongOf7, readAs("not_match", "C1 C2 V1 V2 V3 V4 T1 A1")),
  ];
  expect(pointValues(videos)).toEqual({
    emotion: 75,
    e_i: 50,
    // (3/9 + 6/9 + 1/7) / 3 = 8/21. Pooling the channels would give 10/25.
    visual_9d: near(800 / 21),
    // (4/10 + 6/10 + 2/8) / 3 = 5/12.
    full_10d: near(500 / 12),
    paired: 50,
  });
});

test("a channel that does not apply is left out, whether it got a Yes or a No", async () => {
  for (const supporting of ["C1 C2", "C1 C2 X1 X2"]) {
    const videos = [video(weakOf7, readAs("weak", supporting))];
    expect(pointValues(videos)).toMatchObject({ visual_9d: near(200 / 7), full_10d: 25 });
    expect(await measureChannels(videos)).toMatchObject({
      C1: { value: 100, n: 1 },
      V1: { value: 0, n: 1 },
      X1: { value: null, n: 0 },
    });
  }
});

test("a video without sound has no 10D, and does not pull down the 10D of the others", async () => {
  const silent = mute(video(weak, readAs("weak", "C1 C2 V1 A1")));
  expect(pointValues([silent])).toMatchObject({ visual_9d: near(100 / 3), full_10d: null });
  const both = [silent, video(strong, readAs("strong", "C1 C2 V1 V2 V3 V4"))];
  expect(pointValues(both)).toMatchObject({ visual_9d: near(50), full_10d: near(60) });
  expect((await measureChannels(both)).A1).toMatchObject({ value: 0, n: 1 });
});

test("a generator with no match has 0 for Emotion, and no channel measure at all", async () => {
  const videos = [weak, strong, weakOf7].map((prompt) => video(prompt, readAs("not_match", "C1")));
  expect(await measure(videos)).toEqual({
    emotion: { value: 0, interval: [0, 0], n: 3 },
    e_i: { value: 0, interval: [0, 0], n: 3 },
    visual_9d: { value: null, interval: null, n: 0 },
    full_10d: { value: null, interval: null, n: 0 },
    paired: { value: 0, interval: null, n: 1 },
  });
});

test("the paired control takes whole pairs alone, and a pair that is read the wrong way round fails", () => {
  const half = video(weakOf7, readAs("weak"));
  expect(pointValues([half]).paired).toBeNull();
  expect(pointValues([half, video(weak, readAs("strong")), video(strong, readAs("weak"))]).paired).toBe(0);
  expect(pointValues([half, video(weak, readAs("weak")), video(strong, readAs("strong"))]).paired).toBe(100);
});

test("a video's raters share its weight", () => {
  const videos = [
    video(weak, readAs("weak", "C1 C2 V1"), readAs("strong", "C1 C2 V1 V2 V3 V4"), readAs("not_match", "C1")),
    video(strong, readAs("strong")),
  ];
  expect(pointValues(videos)).toMatchObject({
    // (2/3 + 1) / 2, and (1/3 + 1) / 2.
    emotion: near(500 / 6),
    e_i: near(200 / 3),
    // (1/3 × 3/9 + 1/3 × 6/9 + 1 × 0) / (2/3 + 1).
    visual_9d: near(20),
    paired: near(100 / 3),
  });
});

test("intervals come from resampling pairs, whatever the order of the videos", async () => {
  const videos = Array.from({ length: 100 }, (_, n) =>
    pairOf(`p${n}`).map((prompt) => video(prompt, readAs(n % 2 === 0 ? "weak" : "not_match"))),
  ).flat();
  const { emotion } = await measure(videos);
  // The middle 95% of 100 coin tosses is 40 to 60. Of 200 videos drawn singly, it would be 43 to 57.
  expect(emotion.interval!.map((bound) => Math.abs(Math.abs(bound - 50) - 10) <= 1)).toEqual([true, true]);
  expect((await measure(videos.toReversed())).emotion).toEqual(emotion);
});

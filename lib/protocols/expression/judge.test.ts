import { describe, expect, test } from "vitest";
import { imported, jsonLines, lineOf, pairOf, readAs } from "@/testing/expression";
import type { InquiryResult } from "../inquiry";
import type { Json } from "../protocol";
import { judge, judgedRatings } from "./judge";
import { judgeAgreement } from "./judge-agreement";
import { readChannelsReply, readEmotionReply } from "./judge-replies";
import { leaderboard } from "./leaderboard";
import { CHANNELS } from "./vocabulary";
import { writeFiles } from "./write-files";

const RANGE = [{ start: 1, end: 2, text: "Wide eyes." }];
const EMOTION = {
  emotion_match: 1,
  match_evidence: RANGE,
  primary_emotion_carrier: "face",
  perceived_intensity: "weak",
  intensity_evidence: RANGE,
};
const ALL_YES = Object.fromEntries(CHANNELS.map((key) => [key, { supports: 1, evidence: RANGE }]));
const PROMPTS = [...pairOf("a"), ...pairOf("b", { target_emotion: "awe", template: "BODY" })];
const FILES = {
  "prompts.json": JSON.stringify(PROMPTS),
  ...Object.fromEntries(
    PROMPTS.flatMap(({ prompt_id }) => ["g", "mute"].map((by) => [`${by}/${prompt_id}.mp4`, "v"])),
  ),
};
const request = (query = {}) => ({ query, giveWay: () => undefined });

function inquiryOf(silence: number | null, withoutSound = false): InquiryResult {
  const emotion = (readEmotionReply(EMOTION, 5) as { value: Json }).value;
  const channels = (readChannelsReply(ALL_YES, 5) as { value: Json }).value;
  const answers = { "g__a-weak": { emotion, channels, silence }, "g__a-strong": { emotion, silence } };
  return { id: "i", kind: "judge", model: "m", options: {}, withoutSound, answers };
}

describe("a reply's fault is named", () => {
  test.each([
    [{ emotion_match: 2 }, 'emotion_match is "2", and must be 0 or 1.'],
    [{ perceived_intensity: undefined }, "perceived_intensity is missing."],
    [{ primary_emotion_carrier: "none" }, "emotion_match is 1, so primary_emotion_carrier cannot be none."],
    [
      { emotion_match: 0 },
      "perceived_intensity must be not_match. emotion_match is 0, so intensity_evidence must be empty.",
    ],
    [{ match_evidence: [] }, "match_evidence is empty"],
    [
      { match_evidence: [{ start: "0:01", end: 2 }] },
      'match_evidence.0.start is "0:01", and must be a time in seconds',
    ],
    [{ intensity_evidence: [{ start: 1, end: 9 }] }, "ends after the video, which lasts 5.00 seconds."],
  ])("stage 1 with %j", (change, fault) => {
    expect(readEmotionReply({ ...EMOTION, ...change }, 5)).toEqual({ fault: expect.stringContaining(fault) });
  });

  test.each([
    [{ T1: undefined }, "T1 is missing."],
    [{ V1: { supports: 1, evidence: [] } }, "V1.evidence is empty"],
  ])("stage 2 with %j", (change, fault) => {
    expect(readChannelsReply({ ...ALL_YES, ...change }, 5)).toEqual({
      fault: expect.stringContaining(fault),
    });
  });
});

test("a user's system prompt replaces that of its own stage alone", async () => {
  const { data } = await imported({ ...FILES, "stage2.txt": "Be strict." });
  const asked = judge.questions({ ...data, item: data.items[0]!, options: {}, answers: {} });
  expect(asked).toMatchObject([
    { system: expect.stringContaining("Answer three questions.") },
    { system: "Be strict.", user: expect.stringContaining('"supports"') },
    { measure: "silence" },
  ]);
});

test.each([
  [0.979, "1", RANGE],
  [0.98, "0", undefined],
  [null, "0", undefined],
])("with a silent share of %s, the judge's Yes on sound becomes %s", (silence, value, evidence) => {
  const ratings = judgedRatings(inquiryOf(silence));
  expect(ratings.map((each) => [each.item, each.values.A1, each.evidence.A1])).toEqual([
    ["g__a-weak", value, evidence],
  ]);
});

test("a silent track counts against 10D, and a judge that saw frames has none, in an export too", async () => {
  const { data } = await imported(FILES);
  const tenD = async (study: typeof data) =>
    (await leaderboard(study, request()))!.standings[0]!.overall.full_10d.value;
  expect(await tenD({ ...data, inquiries: [inquiryOf(1)] })).toBe(90);
  const framesOnly = { ...data, inquiries: [inquiryOf(0, true)] };
  expect(await tenD(framesOnly)).toBeNull();

  const written = writeFiles(framesOnly).map((file) => [file.path, "text" in file ? file.text : "v"]);
  const again = await imported(Object.fromEntries(written));
  expect([again.problems, await tenD(again.data)]).toEqual([[], null]);
});

describe("people and a judge", async () => {
  const people = [readAs("weak", "C1"), readAs("strong", "C1"), readAs("weak", "C1"), readAs("not_match")];
  const judged = [readAs("weak", "C1"), readAs("weak", "C1"), readAs("not_match", "C1"), readAs("not_match")];
  const lines = PROMPTS.flatMap(({ prompt_id }, at) => [
    lineOf("mute", prompt_id, people[at]!, { rater: "p" }),
    lineOf("mute", prompt_id, judged[at]!, { judge: "j" }),
  ]);
  const unshared = lineOf("g", "a-weak", readAs("not_match"), { rater: "p" });
  const { data } = await imported({ ...FILES, "ratings.jsonl": jsonLines([...lines, unshared]) });

  test("are scored apart, by generator, emotion and template", async () => {
    const board = (await leaderboard(data, request()))!;
    expect([board.emotions, board.templates]).toEqual([
      ["fear", "awe"],
      ["FACE", "BODY"],
    ]);
    expect(board.standings.map(({ generator, overall }) => [generator, overall.emotion.value])).toEqual([
      ["mute", 75],
      ["g", 0],
    ]);
    expect(board.standings.map(({ byEmotion }) => byEmotion.map(({ emotion }) => emotion.value))).toEqual([
      [100, 50],
      [0, null],
    ]);
    const [first] = (await leaderboard(data, request({ source: "file:j" })))!.standings;
    expect(first!.byTemplate.map(({ e_i }) => e_i.value)).toEqual([50, 0]);
    expect(await leaderboard(data, request({ source: "gone" }))).toBeUndefined();
  });

  test("are compared on the videos that both rated", async () => {
    const { videos, fields } = (await judgeAgreement(data, request()))!;
    const figures = Object.fromEntries(
      fields.map(({ key, n, accuracy, kappa }) => [key, [n, accuracy.value, kappa.value]]),
    );
    expect(videos).toBe(4);
    expect(figures).toMatchObject({
      // Chance is 3/4 × 1/2 + 1/4 × 1/2 = 1/2, so κ is (3/4 − 1/2) / (1/2).
      emotion_match: [4, 0.75, 0.5],
      // Chance is 1/2 × 1/2 + 1/4 × 1/2 = 3/8, so κ is (1/2 − 3/8) / (5/8).
      perceived_intensity: [4, 0.5, expect.closeTo(0.2, 9)],
      C1: [4, 1, 1],
      V1: [4, 1, null],
      A1: [0, null, null],
    });
  });
});

import { readFileSync } from "node:fs";
import path from "node:path";
import iconv from "iconv-lite";
import { expect, test } from "vitest";
import { USUAL_LIMITS } from "../limits";
import { describeProblem } from "../problem";
import type { Collection } from "./collection";
import { planImport } from "./plan";
import { type PreviewOptions, previewImport, problemsOf } from "./preview";
import { kindOfTable } from "./table-kind";

const corpus = process.env.UNDERTONE_CORPUS;
const srt = (...minutes: string[]) =>
  minutes.map((at) => `00:${at},000 --> 00:${at},900\nAt ${at}\n`).join("\n");

/** A video's content is its length in seconds. */
async function previewOf(
  contents: Record<string, string | Buffer | number>,
  options: Partial<PreviewOptions> = {},
) {
  const bytesOf = (name: string) =>
    Buffer.from(typeof contents[name] === "number" ? "video" : contents[name]);
  const files: Collection = {
    sizes: new Map(Object.keys(contents).map((name) => [name, bytesOf(name).length])),
    read: async (name, firstBytes) => bytesOf(name).subarray(0, firstBytes),
    secondsOf: async (name) => contents[name] as number,
  };
  const plan = await planImport(files, { limits: options.limits ?? USUAL_LIMITS });
  const preview = await previewImport(files, plan, {
    limits: USUAL_LIMITS,
    held: [],
    readingOf: () => ({}),
    ...options,
  });
  return {
    ...preview,
    ids: preview.clips.map(({ key }) => key),
    said: problemsOf(preview).map(describeProblem),
  };
}

test("a manifest cuts a film, shifts its subtitles, and leaves out the films that it does not list", async () => {
  const preview = await previewOf({
    "d/manifest.csv":
      "id,video,start,end,source,note\n007,/old/disk/video/a.mp4,60,70,,x\n-b,a.mp4,1:40,1:50,Heat,\n",
    "d/video/a.mp4": 600,
    "d/text/a.srt": srt("00:05", "01:05", "01:45"),
    "d/text/a.vtt": "WEBVTT",
    "d/007.de.srt": srt("00:01"),
    "d/video/other.mp4": 600,
    "d/text/other.srt": srt("00:01"),
    "beside.mp4": 5,
  });
  expect(preview.clips).toMatchObject([
    {
      key: "007",
      seconds: 10,
      metadata: { source: "a", note: "x" },
      subtitles: [{ sample: [{ start: 5, text: "At 01:05" }] }],
    },
    { key: "-b", metadata: { source: "Heat" }, subtitles: [{ sample: [{ start: 5, text: "At 01:45" }] }] },
    { key: "beside" },
  ]);
  expect(preview.looseSubtitles).toMatchObject([{ key: "007", language: "de", sample: [{ start: 1 }] }]);
  expect(preview.said).toEqual([
    "d/manifest.csv: Left out: 1 video for which it has no usable row (other.mp4).",
    "Passed over 1 subtitle file whose clips have others: a.vtt",
  ]);
});

test("a manifest that only describes keeps the other videos, unless a row of it is faulty", async () => {
  const videos = { "a.mp4": 5, "b.mp4": 5 };
  const described = await previewOf({
    ...videos,
    "metadata.jsonl": '{"file_name": "a.mp4", "scene": "home"}',
  });
  expect(described.clips.map(({ metadata }) => metadata)).toEqual([{ scene: "home" }, undefined]);
  expect((await previewOf({ ...videos, "manifest.csv": "id,start\na,\nb,soon" })).ids).toEqual(["a"]);
  expect((await previewOf({ ...videos, "metadata.json": '{"title": "Films"}' })).ids).toEqual(["a", "b"]);
});

test("a manifest names no file but those that came with it", async () => {
  const preview = await previewOf({
    "manifest.csv": "id,video,subtitles\na,a.mp4,/etc/hosts\nb,../../b.mp4,",
    "a.mp4": 5,
  });
  expect(preview.clips).toMatchObject([{ key: "a", subtitles: [] }]);
  expect(preview.said).toEqual([
    expect.stringContaining("is not among"),
    expect.stringContaining("is not among"),
  ]);
});

test("trims.json cuts what is whole and keeps what is trimmed, and another manifest adds to it", async () => {
  const preview = await previewOf({
    "trims.json": '{"whole": 120, "trimmed": 120, "half": 120, "short": 22, "first": 0, "gone": 1}',
    "metadata.csv": "id,split\nwhole,val",
    "video/whole.mp4": 300,
    "video/trimmed.mp4": 60.1,
    "video/half.mp4": 63,
    "video/short.mp4": 48,
    "video/first.mp4": 65,
    "transcript/whole.vtt": srt("00:10", "02:10"),
    "transcript/trimmed.vtt": srt("00:10"),
    "transcript/half.vtt": srt("00:10", "02:10"),
  });
  const told = preview.clips.map((clip) => [
    clip.key,
    clip.isTrimmed,
    clip.subtitles[0]?.sample.map(({ start, text }) => `${start} ${text}`),
  ]);
  expect(told).toEqual([
    ["whole", false, ["10 At 02:10"]],
    ["trimmed", true, ["10 At 00:10"]],
    ["half", true, ["10 At 02:10"]],
    ["short", true, undefined],
    ["first", false, undefined],
  ]);
  expect(preview.clips[0].metadata).toEqual({ source: "whole", split: "val" });
  expect(preview.said).toContain("trims.json: No video is here for 1 of its 6 ids.");
});

test("Social-IQ's splits come with its folder, and do not tie a subset's clips to one source", async () => {
  const preview = await previewOf({
    "original_split.json": '{"subsets": {"car": {"train": ["a", "gone"], "val": ["-b"]}}}',
    "trims.json": '{"a": 10, "-b": 20}',
    "video/a.mp4": 300,
    "video/-b.mp4": 300,
    "video/stray.mp4": 300,
  });
  expect(preview.clips.map(({ cut, metadata }) => [cut?.start, metadata])).toEqual([
    [10, { source: "a", subset: "car", split: "train" }],
    [20, { source: "-b", subset: "car", split: "val" }],
  ]);
  expect(preview.said).toEqual([
    "original_split.json: No video is here for 1 of its 3 ids.",
    "trims.json: Left out: 1 video for which it has no usable row (stray.mp4).",
  ]);
});

test("what would be refused is refused before anything is sent", async () => {
  const { clips, said } = await previewOf(
    {
      "long.mp4": 3601,
      "held.mp4": 5,
      "other.mp4": 5,
      "ok.mp4": 5,
      "ok.srt": "x".repeat(2000),
      "ok.de.srt": srt("09:00"),
    },
    {
      limits: { ...USUAL_LIMITS, videoHours: 1, subtitleMegabytes: 0.001 },
      held: [
        { key: "HELD", bytes: 5 },
        { key: "other", bytes: 6 },
      ],
    },
  );
  expect(clips.filter(({ isHeld }) => isHeld)).toMatchObject([{ key: "held" }]);
  expect(said).toEqual([
    "long.mp4: A video may last 1 hour at most, and this one lasts 61 minutes.",
    expect.stringMatching(/^ok.de.srt: .*misaligned/),
    "ok.srt: A subtitle file may be 0.001 MB at most.",
    expect.stringMatching(/^other.mp4: .*a different video/),
  ]);
});

test("one encoding for a folder leaves its Unicode files alone", async () => {
  const cue = "00:00:01,000 --> 00:00:02,000\nČekaj";
  const files = { "a.mp4": 5, "a.bs.srt": cue, "a.hr.srt": iconv.encode(cue, "windows-1250") };
  expect((await previewOf(files)).clips[0].subtitles.map(({ isDoubtful }) => isDoubtful)).toEqual([
    undefined,
    true,
  ]);
  const { clips, said } = await previewOf(files, {
    readingOf: () => ({ encoding: "windows-1250", tiers: ["x"] }),
  });
  expect(clips[0].subtitles.map(({ sample }) => sample[0].text)).toEqual(["Čekaj", "Čekaj"]);
  expect(said).toEqual([]);
});

test.each([
  ["manifest.jsonl", '{"chain_id": 1, "clip": "a"}', "chains"],
  ["a.csv", "Drafts\n\nChain ID;Clip\n1;a", "chains"],
  ["chains.jsonl", '{"id": "a", "video": "a.mp4", "note": "no chain id yet"}', "manifest"],
  ["list.txt", "id\tstart\tend\na\t1\t2", "manifest"],
  ["a.json", '{"segments": [{"id": 0, "start": 0, "end": 1, "text": "Hi"}]}', "subtitles"],
  ["a.tsv", "start\tend\ttext\n0\t1\tHi", "subtitles"],
  ["a.jsonl", "{oops", "chains"],
])("%s with %j holds %s", (name, text, kind) => {
  expect(kindOfTable(Buffer.from(text), name)).toBe(kind);
  expect(kindOfTable(Buffer.from(`\uFEFF${text}`, "utf16le"), name)).toBe(kind);
});

test.skipIf(!corpus)("Social-IQ's own files are read as they come (needs UNDERTONE_CORPUS)", async () => {
  const read = (name: string) => readFileSync(path.join(corpus!, "manifests", "social-iq2", name));
  const preview = await previewOf({
    "siq2/trims.json": read("trims.json"),
    "siq2/qa/qa_val.json": read("qa_val.json"),
    "siq2/video/-hnBHBN8p5A.mp4": 900,
  });
  expect(preview).toMatchObject({
    clips: [{ key: "-hnBHBN8p5A", cut: { start: 534.18, end: 594.18 } }],
    chainFiles: [],
    otherTables: ["siq2/qa/qa_val.json"],
  });
});

import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { pairFiles } from "./pairing";

describe("pairFiles", () => {
  test.each([
    ["Dinner.SRT", ""],
    ["dinner.en.srt", "en"],
    ["dinner.EN_us.vtt", "en-US"],
    ["dinner.zh-Hans.srt", "zh-Hans"],
    ["dinner.ger.srt", "de"],
    ["dinner.French.srt", "fr"],
    ["dinner.en.sdh.srt", "en-x-sdh"],
    ["dinner.mp4.srt", ""],
    ["transcript/dinner.vtt", ""],
    ["subtitles/de/dinner.ass", "de"],
    ["new/dinner.EAF", ""],
    ["dinner_pt-BR.ttml", "pt-BR"],
    ["whisper/dinner.json", ""],
    ["video/dinner.en.csv", "en"],
    ["dinner.xml", ""],
  ])("%s goes with video/dinner.MP4", (path, language) => {
    expect(pairFiles([path, "video/dinner.MP4"])).toEqual({
      clips: [{ key: "dinner", video: "video/dinner.MP4", subtitles: [{ path, language }] }],
      looseSubtitles: [],
      problems: [],
    });
  });

  test("ids keep zeros, dashes and dots, and accents match however they are composed", () => {
    const { clips } = pairFiles(["007.mp4", "-x.mp4", "s1.e2.mp4", "cafe\u0301.mp4", "café.srt"]);
    expect(clips.map(({ key }) => key)).toEqual(["-x", "007", "café", "s1.e2"]);
    expect(clips[2]?.subtitles).toHaveLength(1);
  });

  test("a video's whole name wins over a language suffix, and a suffix must be a language", () => {
    const { clips, looseSubtitles } = pairFiles(["a.mp4", "a.de.mp4", "a.de.srt", "a.take2.srt"]);
    expect(clips).toMatchObject([
      { key: "a.de", subtitles: [{ path: "a.de.srt", language: "" }] },
      { key: "a", subtitles: [] },
    ]);
    expect(looseSubtitles).toEqual([{ path: "a.take2.srt", key: "a.take2", language: "" }]);
  });

  test("what operating systems leave behind is passed over without a word", () => {
    const clutter = [".DS_Store", "__MACOSX/a.mp4", "x/Thumbs.db", "._a.mp4", "x/._a.srt"];
    expect(pairFiles(clutter)).toEqual({
      clips: [],
      looseSubtitles: [],
      problems: [],
    });
  });

  test("a second video with the same id is an error, and its subtitles do not go to the first", () => {
    const { clips, problems } = pairFiles(["one/a.mp4", "two/A.mov", "two/A.srt"]);
    expect(clips).toEqual([{ key: "a", video: "one/a.mp4", subtitles: [] }]);
    expect(problems).toMatchObject([
      { severity: "error", file: "two/A.mov", message: expect.stringContaining("one/a.mp4") },
      { severity: "error", file: "two/A.srt" },
    ]);
  });

  test("subtitles in a sibling folder go with the nearer of two videos", () => {
    const { clips, problems } = pairFiles(["dev/video/1.mp4", "test/video/1.mp4", "test/transcript/1.vtt"]);
    expect(clips).toEqual([{ key: "1", video: "dev/video/1.mp4", subtitles: [] }]);
    expect(problems.map(({ file }) => file)).toEqual(["test/video/1.mp4", "test/transcript/1.vtt"]);
  });

  test("manifests, chains and other tables are not subtitles", () => {
    const manifests = ["Manifest.csv", "train/metadata.jsonl", "trims.json"];
    expect(
      pairFiles([...manifests, "manifest.mp4", "a.mp4", "a.jsonl", "a.info.json", "b.csv"]),
    ).toMatchObject({
      clips: [{ subtitles: [] }, { subtitles: [] }],
      problems: [{ message: expect.stringContaining("Passed over 6 files") }],
    });
  });

  test("of two tracks in one language, the plainer one beside the video is kept", () => {
    const { clips, problems } = pairFiles(["v/a.mp4", "old/a.srt", "v/a.ass", "v/a.vtt"]);
    expect(clips[0]?.subtitles).toEqual([{ path: "v/a.vtt", language: "" }]);
    expect(problems.map(({ file }) => file).sort()).toEqual(["old/a.srt", "v/a.ass"]);
  });

  test("subtitles with no video and other files are each listed", () => {
    expect(pairFiles(["b.en.srt", "notes.txt"])).toMatchObject({
      looseSubtitles: [{ path: "b.en.srt", key: "b", language: "en" }],
      problems: [{ file: "b.en.srt" }, { message: expect.stringContaining("notes.txt") }],
    });
  });

  test("order makes no difference, and every file is either used or listed", () => {
    const parts = [
      ["", "x/", "y/"],
      ["a", "A", "b"],
      ["", ".en", ".de"],
      [".mp4", ".mkv", ".srt", ".vtt"],
    ];
    const path = fc.tuple(...parts.map((choices) => fc.constantFrom(...choices))).map((all) => all.join(""));
    fc.assert(
      fc.property(fc.uniqueArray(path), (paths) => {
        const pairing = pairFiles(paths);
        expect(pairFiles(paths.toReversed())).toEqual(pairing);
        const used = pairing.clips.flatMap((clip) => [
          clip.video,
          ...clip.subtitles.map((track) => track.path),
        ]);
        expect([...used, ...pairing.problems.map(({ file }) => file)].sort()).toEqual(paths.toSorted());
      }),
      { seed: 4, numRuns: 300 },
    );
  });
});

import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { readSubtitles } from "./read";

const read = (text: string) => readSubtitles(Buffer.from(text));
const textsOf = (text: string) => read(text).cues.map((cue) => cue.text);
const ONE = "00:00:01,000 --> 00:00:02,500";
const TWO = "00:00:03,000 --> 00:00:04,000";

describe("readSubtitles", () => {
  test("a clean file has no problems", () => {
    expect(read(`1\n${ONE}\nHello,\nyou.\n\n2\n${TWO}\n42\n`)).toEqual({
      format: "srt",
      encoding: "utf-8",
      cues: [
        { start: 1, end: 2.5, text: "Hello,\nyou." },
        { start: 3, end: 4, text: "42" },
      ],
      problems: [],
    });
  });

  test("WebVTT's header, notes, styles and cue names are not text, and each voice is a cue", () => {
    const lines = ["WEBVTT - title", "Kind: captions", "", "STYLE", "::cue { color: red }", "", "intro"];
    lines.push("00:01.000 --> 00:02.000 line:0", "- <v.loud Ann &amp; Bo>Hi</v>", "- <v Cy>Yes?", "");
    lines.push("NOTE check this", "later", "", "end", "00:03.000 --> 00:04.000", "NOTE the time.");
    expect(read(lines.join("\n"))).toMatchObject({
      format: "vtt",
      cues: [
        { start: 1, end: 2, speaker: "Ann & Bo", text: "Hi" },
        { start: 1, end: 2, speaker: "Cy", text: "Yes?" },
        { start: 3, end: 4, text: "NOTE the time." },
      ],
      problems: [],
    });
  });

  test.each([
    ['{\\an8}<font color="red"><I>Go</I></font>', "Go"],
    ["&lt;i&gt;typed&lt;/i&gt; &amp;amp;", "<i>typed</i> &amp;"],
    ["<laughs> 1 < 2 > 0, R&D", "<laughs> 1 < 2 > 0, R&D"],
    ["one<br/>two\\Nthree", "one\ntwo\nthree"],
    ["left --> right, open 9:00 - 10:30", "left --> right, open 9:00 - 10:30"],
    ["9:00 - 10:30", "9:00 - 10:30"],
    ["a\0b", "ab"],
    ["\x1b[32mgreen\x1b[0m", "green"],
    ["<v\u00a0Ann>Pasted", "Pasted"],
  ])("tags are stripped, then entities decoded: %s", (markup, text) => {
    expect(textsOf(`1\n${ONE}\n${markup}\n`)).toEqual([text]);
  });

  test.each([
    "0:0:1,0 --> 0:0:2,5",
    "00:00:01 -> 00:00:02.50",
    "00:00:01,000-->00:00:02,500",
    "00:00:01,000 –> 00:00:02,500",
    "00:00:01,000 - 00:00:02,500",
    "00:00:01:000 --> 00:00:02:500",
    "1 00:00:01,000 --> 00:00:02,500",
  ])("sloppy times are read with a warning: %s", (timing) => {
    expect(read(`${timing}\nHi`)).toMatchObject({
      cues: [{ start: 1, end: 2.5, text: "Hi" }],
      problems: [{ severity: "warning", line: 1 }],
    });
  });

  test.each([
    ["no numbers", `${ONE}\nA\n\n${TWO}\nB`],
    ["no blank lines", `1\n${ONE}\nA\n2\n${TWO}\nB`],
    ["doubled line ends", `1\n${ONE}\nA\n\n2\n${TWO}\nB`.replaceAll("\n", "\n\n")],
    ["doubled line ends, from 7", `7\n${ONE}\nA\n\n8\n${TWO}\nB`.replaceAll("\n", "\n\n")],
    ["cues out of order", `1\n${TWO}\nB\n\n2\n${ONE}\nA`],
    ["two files joined", `1\n${ONE}\nA\n\uFEFF1\n${TWO}\nB`],
  ])("a file with %s has the same cues", (_, text) => {
    expect(textsOf(text)).toEqual(["A", "B"]);
  });

  test("a spoken number is not taken for the next cue's number", () => {
    expect(textsOf(`${ONE}\n1\n\n${TWO}\n2\n`)).toEqual(["1", "2"]);
    expect(textsOf(`1\n${ONE}\n2\n\n${TWO}\nB\n`)).toEqual(["2", "B"]);
  });

  test("a cue with unreadable times is an error that quotes it, and the rest is kept", () => {
    expect(read(`1\n00:00:0x,000 --> soon\nLost line\n\n2\n${TWO}\nKept`)).toMatchObject({
      cues: [{ text: "Kept" }],
      problems: [{ severity: "error", line: 2, message: expect.stringContaining("Lost line") }],
    });
  });

  test("whatever is moved or left out is reported", () => {
    const text = `Title\n\n-00:00:01,000 --> 00:00:01,000\nA\n\n00:00:05,000 --> 00:00:04,000\nB\n\nC\n\n00:00:06,000 --> 00:00:07,000\n<i></i>`;
    const { cues, problems } = read(text);
    expect(cues).toEqual([
      { start: 0, end: 1, text: "A" },
      { start: 5, end: 5, text: "B\nC" },
    ]);
    const messages = problems.map(({ line, message }) => `${line} ${message}`).join("\n");
    for (const expected of [
      /1 .*"Title"/,
      /3 .*before zero/,
      /6 The end/,
      /6 .*blank line/,
      /11 .*no text/,
    ]) {
      expect(messages).toMatch(expected);
    }
  });

  test.each([
    ["", "empty"],
    ["Just some notes.", "neither SRT nor WebVTT"],
    ["{1}{50}Hi", "MicroDVD subtitles are not supported"],
    ['<?xml version="1.0"?><notes/>', "neither TTML nor ELAN"],
    ['<!DOCTYPE tt [<!ENTITY a "b">]><tt>&a;</tt>', "declares entities"],
    ['<tt><body><p begin="1s" end="2s">Hi</p>', "cut short"],
  ])("%j is refused: %s", (text, cause) => {
    const { format, problems } = read(text);
    expect(format).toBeUndefined();
    expect(problems).toEqual([{ severity: "error", message: expect.stringContaining(cause) }]);
  });

  test("in a jumble of lines, words under a timing are kept or reported, and cues are sound", () => {
    const line = fc.constantFrom(ONE, TWO, "00:09 --> 00:03", "1:x --> 2", "", "", "1", "2", "WORD", "<i>");
    fc.assert(
      fc.property(fc.array(line, { maxLength: 20, size: "max" }), (lines) => {
        const { cues, problems } = read(lines.join("\n"));
        const kept = cues.flatMap(({ text }) => text.split("\n")).filter((text) => text === "WORD");
        if (
          !problems.some(({ severity, message }) => severity === "error" || message.includes("first cue"))
        ) {
          expect(kept).toEqual(lines.filter((text) => text === "WORD"));
        }
        expect(cues.every(({ start, end, text }) => start >= 0 && end >= start && text !== "")).toBe(true);
        expect(cues).toEqual(cues.toSorted((a, b) => a.start - b.start));
      }),
      { seed: 5, numRuns: 2000 },
    );
  });
});

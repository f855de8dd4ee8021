import fc from "fast-check";
import { expect, test } from "vitest";
import { readSubtitles } from "./read";
import { writeVtt } from "./write-vtt";

test("text can neither open a tag nor end its cue", () => {
  const cue = { start: 59.9996, end: 3661.5, speaker: "A>\nB", text: "<b> & -->\n\nmore" };
  expect(writeVtt([cue])).toBe(
    "WEBVTT\n\n00:01:00.000 --> 01:01:01.500\n<v A&gt; B>&lt;b&gt; &amp; --&gt;\nmore\n",
  );
});

test("what is written reads back the same", () => {
  const pieces = ["a", "é", " ", "<i>", "&amp;", "-->", "{\\an8}", "\\N", "NOTE", "1", "<v X>"];
  const unit = fc.constantFrom(...pieces, "00:01.000 --> 00:02.000");
  const words = fc.string({ unit }).map((text) => text.trim() || "a");
  const text = fc.array(words, { minLength: 1, maxLength: 3 }).map((lines) => lines.join("\n"));
  // WebVTT collapses the spaces in a voice's name.
  const speaker = words.map((name) => name.replace(/ +/g, " "));
  const spoken = fc.record({ text, speaker }, { requiredKeys: ["text"] });
  fc.assert(
    fc.property(fc.array(spoken, { minLength: 1 }), (lines) => {
      const cues = lines.map((line, at) => ({ start: at * 1000.25, end: at * 1000.25 + 0.5, ...line }));
      expect(readSubtitles(Buffer.from(writeVtt(cues)))).toMatchObject({ cues, problems: [] });
    }),
    { seed: 6, numRuns: 300 },
  );
});

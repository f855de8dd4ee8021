import { readFileSync } from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import type { Cue } from "../cue";
import { readSubtitles } from "./read";

interface ExpectedCue {
  start_ms: number;
  end_ms: number;
  text: string;
  speaker?: string;
}

const corpus = process.env.UNDERTONE_CORPUS;
const load = (...parts: string[]) => readFileSync(path.join(corpus!, ...parts));

function asCue({ start_ms, end_ms, ...rest }: ExpectedCue): Cue {
  return { start: start_ms / 1000, end: end_ms / 1000, ...rest };
}

if (corpus) {
  const files: { file: string; cue_count: number; first_cue: ExpectedCue; last_cue: ExpectedCue }[] =
    JSON.parse(load("subtitles", "expected.json").toString());
  const isSupported = ({ file }: { file: string }) => /\.(srt|vtt)$/.test(file);

  test.each(files.filter(isSupported))("$file has its known cues", (expected) => {
    const { format, cues, problems } = readSubtitles(load("subtitles", expected.file));
    expect(format).toBe(expected.file.slice(-3));
    expect(cues).toHaveLength(expected.cue_count);
    expect([cues[0], cues.at(-1)]).toEqual([asCue(expected.first_cue), asCue(expected.last_cue)]);
    expect(problems.filter(({ severity }) => severity === "error")).toEqual([]);
  });

  test.each(files.filter((entry) => !isSupported(entry)))("$file is named as not supported", ({ file }) => {
    expect(readSubtitles(load("subtitles", file)).problems[0]?.message).toContain("not supported");
  });

  test.each([
    ["his-girl-friday.vtt", 5],
    ["sintel-trailer.vtt", 4],
    ["tos-bridge.de.srt", 4],
    ["tos-bridge.en.srt", 4],
    ["tos-bridge.ru.srt", 4],
  ])("%s has %i cues with no markup left", (file, count) => {
    const { cues, problems } = readSubtitles(load("clips", file));
    expect(cues.filter(({ text }) => !text.includes("<"))).toHaveLength(count);
    expect(problems).toEqual([]);
  });
} else {
  test.skip("subtitles made by others (UNDERTONE_CORPUS is not set)");
}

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

function asCue(expected: ExpectedCue | null): Cue | undefined {
  if (!expected) return undefined;
  const { start_ms, end_ms, ...rest } = expected;
  return { start: start_ms / 1000, end: end_ms / 1000, ...rest };
}

if (corpus) {
  const files: { file: string; cue_count: number; first_cue: ExpectedCue; last_cue: ExpectedCue }[] =
    JSON.parse(load("subtitles", "expected.json").toString());

  test.each(files)("$file has its known cues", (expected) => {
    const { format, cues, problems } = readSubtitles(load("subtitles", expected.file));
    expect(format).toBe(path.extname(expected.file).slice(1));
    expect(cues).toHaveLength(expected.cue_count);
    expect([cues[0], cues.at(-1)]).toEqual([expected.first_cue, expected.last_cue].map(asCue));
    expect(problems.filter(({ severity }) => severity === "error")).toEqual([]);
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
